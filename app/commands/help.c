#include "help.h"

#include <stdio.h>
#include <string.h>

#include "view_table.h"

enum { INDENT = 26, WIDTH = 100, USAGE_WIDTH = 44 };

static void print_wrapped(const char *name, const char *text)
{
    if (!text) {
        printf("\n%s\n", name);
        return;
    }
    printf("  %-*s", INDENT - 2, name);
    while (strlen(text) > WIDTH - INDENT) {
        int length = WIDTH - INDENT - 1;
        while (length > 1 && text[length] != ' ')
            length--;
        printf("%.*s\n%*s", length, text, INDENT, "");
        text += length + 1;
    }
    puts(text);
}

static label option_name(const setting *row)
{
    if (row->id == SETTING(output))
        return label_of("-o, --%s %s", row->name, row->placeholder);
    if (row->placeholder)
        return label_of("--%s %s", row->name, row->placeholder);
    return label_of("--%s%s", row->name, row->names ? "[=off]" : "");
}

static void tell_option(const setting *row, option_printer *print)
{
    error_text text;
    error_set(&text, "%s", row->help);
    if (row->names && row->placeholder)
        error_set(&text, "%s: %s", text.text, setting_explain(row).text);
    if (row->may_be_auto)
        error_set(&text, "%s [" AUTO " for the window and figures, else %s]", text.text,
                  strcmp(row->initial, ":") == 0 ? "all" : row->initial);
    else if (row->placeholder && row->initial && strcmp(row->initial, ":") != 0)
        error_set(&text, "%s [%s]", text.text, row->initial);
    print(option_name(row).text, text.text);
}

static void tell_view(const view_type *type, option_printer *print)
{
    error_text text;
    error_set(&text, "%s.", type->summary);
    const char *before = " Each pane has its own ";
    for (size_t i = 0; i < type->setting_count; i++) {
        const setting *row = setting_row(type->settings[i]);
        if (row->scope != SCOPE_PANE)
            continue;
        error_set(&text, "%s%s%s", text.text, before, row->name);
        before = ", ";
    }
    print(type->name, text.text);
}

void list_options(option_groups groups, option_printer *print)
{
    static const struct {
        option_groups groups;
        const char *title;
    } sections[] = {
        {OPTIONS_INPUT | OPTIONS_FREQUENCY | OPTIONS_TRANSFORM, "Input and analysis"},
        {OPTIONS_PICTURE, "The window and PNG"},
        {OPTIONS_READINGS, "Readings"},
        {OPTIONS_WINDOW, "The window"},
        {OPTIONS_OUTPUT | OPTIONS_PNG | OPTIONS_JSON, "Output"},
    };
    for (size_t i = 0; i < COUNT(sections); i++) {
        const option_groups shown = sections[i].groups & groups;
        if (shown)
            print(sections[i].title, NULL);
        for (const setting *row = setting_table; row->name; row++)
            if (row->group & shown)
                tell_option(row, print);
    }
    if (!(groups & setting_row(SETTING(layout))->group))
        return;
    print("Views", NULL);
    for (size_t i = 0; i < view_type_count; i++)
        tell_view(view_types[i], print);
}

static void print_usage(const subcommand *command)
{
    const label usage =
        label_of("wavefall %s%s%s", command->name, *command->name ? " " : "", command->arguments);
    printf("  %-*s%s\n", USAGE_WIDTH, usage.text, command->summary);
}

void print_help(const subcommand *command)
{
    option_groups groups = command->groups;
    if (*command->name) {
        print_usage(command);
    } else {
        puts("Wavefall shows sound as a spectrogram, live or from files.\n");
        for (size_t i = 0; i < subcommand_count; i++) {
            print_usage(subcommands[i]);
            groups |= subcommands[i]->groups;
        }
        puts("  wavefall [COMMAND] --help | --version");
    }
    if (groups & OPTIONS_INPUT)
        puts("\nAn INPUT is an audio or video file, - for WAV on stdin, --device or --signal. Defaults are "
             "in [ ].");
    list_options(groups, print_wrapped);
}
