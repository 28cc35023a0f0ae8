/* `fill-in <TEMPLATE >FILE` makes the manual page and the completions from the program's own tables. */
#include <stdio.h>
#include <string.h>

#include "help.h"
#include "view_table.h"

static void print_roff(const char *text)
{
    printf("\\&"); /* A line that starts with a dot would be a request. */
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : "%c", *text);
    putchar('\n');
}

static void print_paragraph(const char *name, const char *text)
{
    printf(text ? ".TP\n.B " : ".SS ");
    print_roff(name);
    if (text)
        print_roff(text);
}

static void print_manual_options(void)
{
    list_options(~(option_groups)0, print_paragraph);
}

static void print_command_names(void)
{
    printf("    local commands='");
    for (size_t i = 1; i < subcommand_count; i++)
        printf(" %s", subcommands[i]->name);
    puts(" '");
}

static void print_command_options(void)
{
    for (size_t i = 0; i < subcommand_count; i++) {
        printf("        '%s') options='--help --version", subcommands[i]->name);
        for (const setting *row = setting_table; row->name; row++)
            if (row->group & subcommands[i]->groups)
                printf(" --%s", row->name);
        puts("' ;;");
    }
}

static void print_values(const setting *row)
{
    if (strcmp(row->placeholder, "FILE") == 0 || strcmp(row->placeholder, "DIR") == 0) {
        printf("%s", row->placeholder);
    } else if (row->id == SETTING(layout)) {
        for (size_t i = 0; i < view_type_count; i++)
            printf(" %s", view_types[i]->name);
    } else if (row->menu.choices && *row->menu.choices) {
        printf("%s", row->menu.choices);
    } else {
        for (uint32_t i = 0; i < row->name_count; i++)
            if (row->names[i])
                printf(" %s", row->names[i]);
    }
}

static void print_option_values(void)
{
    for (const setting *row = setting_table; row->name; row++) {
        if (!row->placeholder)
            continue;
        printf("        --%s) values='", row->name);
        print_values(row);
        puts("' ;;");
    }
}

int main(void)
{
    static const struct {
        const char *line;
        void (*print)(void);
    } blanks[] = {{"@MANUAL_OPTIONS@\n", print_manual_options},
                  {"@COMMAND_NAMES@\n", print_command_names},
                  {"@COMMAND_OPTIONS@\n", print_command_options},
                  {"@OPTION_VALUES@\n", print_option_values}};
    for (char line[1024]; fgets(line, sizeof line, stdin);) {
        size_t i = 0;
        while (i < COUNT(blanks) && strcmp(line, blanks[i].line) != 0)
            i++;
        if (i < COUNT(blanks))
            blanks[i].print();
        else
            fputs(line, stdout);
    }
    return fflush(stdout) ? EXIT_FAILED : EXIT_DONE;
}
