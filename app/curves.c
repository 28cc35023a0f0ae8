#include "curves.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "output/draft.h"

#define UNIT_LINE "* Unit: "

bool load_curve(const char *name, size_t largest_mb, wf_curve *curve, label *unit, problem *p)
{
    const size_t largest = largest_mb << 20;
    char *text = malloc(largest + 1);
    FILE *file = text ? fopen(name, "rbe") : NULL;
    const size_t length = file ? fread(text, 1, largest + 1, file) : 0;
    const bool ok =
        ((file && !ferror(file)) || FAILED(p, "cannot read %s: %s; check the path", name, strerror(errno))) &&
        (length <= largest ||
         FAILED(p, "%s is larger than the limit of %zu MB; check that it is the right file", name,
                largest_mb)) &&
        (!wf_curve_parse(text, length, curve) ||
         FAILED(p, "%s: %s; it needs a column of Hz and one of dB", name, wf_last_error()));
    const char *line = ok ? memmem(text, length, UNIT_LINE, strlen(UNIT_LINE)) : NULL;
    if (ok && unit) {
        text[length] = '\0';
        line = line ? line + strlen(UNIT_LINE) : "";
        size_t unit_length = strcspn(line, "\r\n\t;,\"");
        while (unit_length > 0 && line[unit_length - 1] == ' ')
            unit_length--;
        *unit = label_of("%.*s", (int)unit_length, line);
    }
    if (file)
        fclose(file);
    free(text);
    return ok;
}

bool save_curve(const char *name, const wf_curve *curve, const char *unit, const char *about, problem *p)
{
    draft d;
    if (!draft_open(&d, name, 0, p))
        return false;
    fprintf(d.file, "* Wavefall spectrum\n* %.*s\n" UNIT_LINE "%s\n* Freq(Hz)\tLevel(dB)\n",
            (int)strcspn(about, "\r\n"), about, unit);
    for (size_t i = 0; i < curve->count; i++)
        fprintf(d.file, "%.4f\t%.3f\n", (double)curve->hz[i], (double)curve->db[i]);
    return draft_close(&d, !ferror(d.file) || write_failed(name, p), p);
}
