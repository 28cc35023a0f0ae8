#include "help.h"

#include <stdio.h>
#include <string.h>

#include "settings.h"

enum { INDENT = 26, WIDTH = 100 };

static void print_wrapped(const char *name, const char *text)
{
    if (!text) {
        printf("\n%s\n", name);
        return;
    }
    printf("  %-*s", INDENT - 2, name);
    while (strlen(text) > WIDTH - INDENT) {
        const char *space = memrchr(text, ' ', WIDTH - INDENT);
        printf("%.*s\n%*s", (int)(space - text), text, INDENT, "");
        text = space + 1;
    }
    puts(text);
}

static void tell_option(const setting *row, option_printer *print)
{
    error_text text = {0};
    const bool listed = row->names && row->placeholder;
    if (listed)
        row->type->explain(row, &text);
    error_set(&text, "%s%s%s", row->help, listed ? ": " : "", text.text);
    if (row->placeholder && row->initial && strcmp(row->initial, ":") != 0)
        error_set(&text, "%s [%s]", text.text, row->initial);
    const label name =
        label_of("%s--%s%s%s", strcmp(row->name, "output") == 0 ? "-o, " : "", row->name,
                 !row->placeholder && row->names ? "[=off]" : " ", row->placeholder ? row->placeholder : "");
    print(name.text, text.text);
}

void list_options(option_printer *print)
{
    static const struct {
        purpose purposes;
        const char *title;
    } groups[] = {
        {FOR_ANALYSIS, "Input and analysis"},
        {FOR_SPECTRA, NULL},
        {FOR_PICTURES, "The window and PNG"},
        {FOR_READINGS, "The window and measure"},
        {FOR_WINDOW, "The window"},
        {FOR_RENDER, "render"},
        {FOR_PNG, NULL},
        {FOR_DEVICES | FOR_MEASURE, "measure and devices"},
    };
    for (size_t g = 0; g < COUNT(groups); g++) {
        if (groups[g].title)
            print(groups[g].title, NULL);
        for (const setting *row = setting_table; row->name; row++)
            if (row->purposes == groups[g].purposes)
                tell_option(row, print);
    }
}

void print_help(void)
{
    puts(
        "Wavefall shows sound as a spectrogram, live or from files.\n\n"
        "  wavefall [INPUT] [OPTIONS]                 open the window; press ? there for the keys\n"
        "  wavefall render INPUT... -o OUT [OPTIONS]  write a spectrogram; needs no display\n"
        "  wavefall measure INPUT... [--json]         levels, tone, bands and loudness; needs no display\n"
        "  wavefall devices [--json]                  list audio devices and compute back ends\n"
        "  wavefall --help | --version\n\n"
        "An INPUT is an audio or video file, - for WAV on stdin, --device or --signal. Defaults are in [ ].");
    list_options(print_wrapped);
}
