#include <stdio.h>
#include <string.h>

#include "arguments.h"

enum { INDENT = 26, WIDTH = 100 };

static void print_wrapped(const char *text)
{
    while (strlen(text) > WIDTH - INDENT) {
        const char *space = memrchr(text, ' ', WIDTH - INDENT);
        printf("%.*s\n%*s", (int)(space - text), text, INDENT, "");
        text = space + 1;
    }
    puts(text);
}

static void print_option(const setting *row)
{
    problem text = {0};
    const bool listed = row->names && row->placeholder;
    if (listed)
        row->type->explain(row, &text);
    describe(&text, "%s%s%s", row->help, listed ? ": " : "", text.text);
    if (row->placeholder && row->initial && strcmp(row->initial, ":") != 0)
        describe(&text, "%s [%s]", text.text, row->initial);
    const label name =
        label_of("%s--%s%s%s", strcmp(row->name, "output") == 0 ? "-o, " : "", row->name,
                 !row->placeholder && row->names ? "[=off]" : " ", row->placeholder ? row->placeholder : "");
    printf("  %-*s", INDENT - 2, name.text);
    print_wrapped(text.text);
}

void print_help(void)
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
    puts(
        "Wavefall shows sound as a spectrogram, live or from files.\n\n"
        "  wavefall [INPUT] [OPTIONS]                 open the window; press ? there for the keys\n"
        "  wavefall render INPUT... -o OUT [OPTIONS]  write a spectrogram; needs no display\n"
        "  wavefall measure INPUT... [--json]         levels, tone, bands and loudness; needs no display\n"
        "  wavefall devices [--json]                  list audio devices and compute back ends\n"
        "  wavefall --help | --version\n\n"
        "An INPUT is an audio or video file, - for WAV on stdin, --device or --signal. Defaults are in [ ].");
    for (size_t g = 0; g < COUNT(groups); g++) {
        if (groups[g].title)
            printf("\n%s\n", groups[g].title);
        for (const setting *row = setting_table; row->name; row++)
            if (row->purposes == groups[g].purposes)
                print_option(row);
    }
}
