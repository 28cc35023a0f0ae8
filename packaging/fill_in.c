/* fill-in <TEMPLATE >FILE: the manual page and the completions, from the program's own table of options. */
#include <stdio.h>
#include <string.h>

#include "options/help.h"
#include "options/settings.h"

static void print_roff(const char *text)
{
    printf("\\&"); /* a line that starts with a dot would be a request */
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
    list_options(print_paragraph);
}

static void print_command_options(void)
{
    static const struct {
        const char *pattern;
        purpose purposes;
    } commands[] = {
        {"render", FOR_RENDER}, {"measure", FOR_MEASURE}, {"devices", FOR_DEVICES}, {"*", FOR_WINDOW}};
    for (size_t i = 0; i < COUNT(commands); i++) {
        printf("        %s) options='--help --version", commands[i].pattern);
        for (const setting *row = setting_table; row->name; row++)
            if (row->purposes & commands[i].purposes)
                printf(" --%s", row->name);
        puts("' ;;");
    }
}

static void print_option_values(void)
{
    for (const setting *row = setting_table; row->name; row++) {
        if (!row->placeholder)
            continue;
        const bool on_disk = strcmp(row->placeholder, "FILE") == 0 || strcmp(row->placeholder, "DIR") == 0;
        printf("        --%s) values='%s", row->name,
               on_disk             ? row->placeholder
               : row->menu.choices ? row->menu.choices
                                   : "");
        for (uint32_t i = 0; !row->menu.choices && i < row->name_count; i++)
            printf(" %s", row->names[i] ? row->names[i] : "");
        puts("' ;;");
    }
}

int main(void)
{
    static const struct {
        const char *line;
        void (*print)(void);
    } blanks[] = {{"@MANUAL_OPTIONS@\n", print_manual_options},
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
