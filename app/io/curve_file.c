#include "curve_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "atomic_file.h"
#include "file.h"
#include "text.h"
#include "text_lines.h"

#define UNIT_NAME "Unit:"
#define CELL_ENDS "\t;,\""

static const char *skip_separators(const char *text)
{
    return text + strspn(text, " " CELL_ENDS);
}

/* Returns what follows "* Unit:", or NULL for any other line. */
static const char *after_unit_name(const char *line)
{
    line = skip_separators(line);
    if (*line != '*')
        return NULL;
    line = skip_separators(line + 1);
    if (!text_starts_any_case(line, UNIT_NAME, strlen(UNIT_NAME)))
        return NULL;
    return line + strlen(UNIT_NAME);
}

/* Returns the word as the program spells it, or NULL if it is in none of the program's units. */
static const char *unit_word(const char *text, size_t length)
{
    static const char *const words[] = {"dBFS", "dB", "SPL", "(A)", "(C)", "in", "1", "Hz"};
    for (size_t i = 0; i < COUNT(words); i++)
        if (strlen(words[i]) == length && text_starts_any_case(text, words[i], length))
            return words[i];
    return NULL;
}

/* A spreadsheet may have put each word of the unit in a cell of its own. Any other cell ends the unit. */
static label read_unit(const char *text)
{
    label unit = {0};
    for (const char *word = skip_separators(text); *word; word = skip_separators(text)) {
        const size_t length = strcspn(word, " " CELL_ENDS);
        const char *known = unit_word(word, length);
        const bool starts_cell = word != text + strspn(text, " ");
        if (*unit.text && starts_cell && !known)
            break;
        unit = label_of("%s%s%.*s", unit.text, *unit.text ? " " : "", (int)length, known ? known : word);
        text = word + length;
    }
    return unit;
}

static bool find_unit(const char *text, size_t length, label *unit, error_text *error)
{
    line_reader lines = line_reader_of(text, length);
    if (!lines.line)
        return NO_MEMORY(error);
    const char *written = NULL;
    while (!written && line_reader_has_next(&lines)) {
        line_reader_next(&lines);
        written = after_unit_name(lines.line);
    }
    *unit = read_unit(written ? written : "");
    free(lines.line);
    return true;
}

static bool read_failed(const char *name, error_text *error)
{
    return FAILED(error, "cannot read %s: %s; check the path", name, strerror(errno));
}

/* The text has room for one byte more than the limit, which shows whether the file exceeds it. */
static bool read_text(FILE *file, const char *name, size_t largest_mb, char *text, size_t *length,
                      error_text *error)
{
    const size_t largest = largest_mb << 20;
    *length = fread(text, 1, largest + 1, file);
    if (ferror(file))
        return read_failed(name, error);
    if (*length > largest)
        return FAILED(error, "%s is larger than the limit of %zu MB; check that it is the right file", name,
                      largest_mb);
    return true;
}

static bool parse_curve(const char *text, size_t length, const char *name, wf_curve *curve, error_text *error)
{
    if (wf_curve_parse(text, length, curve) != WF_OK)
        return FAILED(error, "%s: %s; it needs a column of Hz and one of dB", name, wf_last_error());
    return true;
}

static bool read_curve(FILE *file, const char *name, size_t largest_mb, wf_curve *curve, label *unit,
                       error_text *error)
{
    char *text = malloc((largest_mb << 20) + 1);
    if (!text)
        return NO_MEMORY(error);
    size_t length;
    bool ok = read_text(file, name, largest_mb, text, &length, error);
    if (ok && unit)
        ok = find_unit(text, length, unit, error);
    if (ok)
        ok = parse_curve(text, length, name, curve, error);
    free(text);
    return ok;
}

bool load_curve(const char *name, size_t largest_mb, wf_curve *curve, label *unit, error_text *error)
{
    FILE *file = file_open_to_read(name);
    if (!file)
        return read_failed(name, error);
    const bool ok = read_curve(file, name, largest_mb, curve, unit, error);
    fclose(file);
    return ok;
}

bool save_curve(const char *name, const wf_curve *curve, const char *unit, const char *about,
                error_text *error)
{
    atomic_file output;
    if (!atomic_file_open(&output, name, 0, error))
        return false;
    fprintf(output.file, "* Wavefall spectrum\n* %.*s\n* " UNIT_NAME " %s\n* Freq(Hz)\tLevel(dB)\n",
            (int)strcspn(about, "\r\n"), about, unit);
    for (size_t i = 0; i < curve->count; i++)
        fprintf(output.file, "%.4f\t%.3f\n", (double)curve->hz[i], (double)curve->db[i]);
    const bool is_written = !ferror(output.file);
    if (!is_written)
        write_failed(name, error);
    return atomic_file_close(&output, is_written, error);
}

bool is_curve_file(const char *name)
{
    static const char *const extensions[] = {".txt", ".csv", ".cal", ".frd", ".tsv"};
    for (size_t i = 0; i < COUNT(extensions); i++)
        if (has_extension(name, extensions[i]))
            return true;
    return false;
}
