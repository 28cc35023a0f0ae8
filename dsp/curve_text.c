/* Reads a curve as its maker wrote it, or as a spreadsheet has saved it since. */
#include <wavefall/curve.h>

#include <locale.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"

enum { LONGEST_LINE = 255, MOST_FIELDS = 3 };
#define LOUDEST_DB 1000.0
#define HIGHEST_HZ 1e9

typedef struct {
    bool numeric; /* it starts like a number */
    uint32_t fields, words;
    bool first_is_number;
    bool gap;       /* the second cell is empty */
    bool pointless; /* commas part three numbers, and none has a decimal point */
    double values[MOST_FIELDS];
    const char *texts[MOST_FIELDS]; /* These point into the line. */
    size_t lengths[MOST_FIELDS];
} row;

/* What the numbers of a file show about a point or a comma. */
typedef struct {
    bool is_decimal; /* In some number it can be nothing else. */
    size_t
        ambiguous_line; /* This is the first line whose frequency could have it as a thousands separator. */
} mark_evidence;

typedef struct {
    char thousands; /* This is the file's thousands separator, or zero. */
    const char *next, *end;
    locale_t plain;
    size_t line;
} scanner;

/* Zero bytes are left out, which is all that it takes to read UTF-16 digits. */
static void take_line(scanner *s, char line[LONGEST_LINE + 1])
{
    size_t length = 0;
    char ending = '\0';
    for (; s->next < s->end; s->next++) {
        const char c = *s->next;
        if (ending && c && !(ending == '\r' && c == '\n'))
            break;
        if (c == '\r' || c == '\n')
            ending = c;
        else if (c && length < LONGEST_LINE && (length || s->line || !(c & 0x80))) /* a byte order mark */
            line[length++] = c;
    }
    line[length] = '\0';
    s->line++;
}

static bool commas_are_decimal(const char *line)
{
    const char *start = line + strspn(line, " "), *space = strchr(start, ' ');
    if (strpbrk(line, ";\t"))
        return !strstr(line, ",\t");
    return space && space[-1] != ',' && !strchr(",", space[strspn(space, " ")]) && !strchr(line, '"');
}

/* Where a field has both a point and a comma, the earlier marks thousands. */
static bool read_number(const scanner *s, const char *field, size_t length, double *value)
{
    char digits[LONGEST_LINE + 1], *end;
    const char *point = memrchr(field, '.', length), *comma = memrchr(field, ',', length);
    char thousands = s->thousands;
    if (point && comma)
        thousands = point < comma ? '.' : ',';
    size_t count = 0;
    for (size_t i = 0; i < length; i++)
        if (field[i] != thousands)
            digits[count++] = (char)(field[i] == ',' ? '.' : field[i]);
    digits[count] = '\0';
    *value = strtod_l(digits, &end, s->plain);
    return end == digits + count && strspn(digits, "0123456789.+-eE") == count;
}

static row read_row(const scanner *s, const char *line)
{
    const bool decimal = commas_are_decimal(line);
    const char *separators = decimal ? " \t;" : " \t;,";
    row r = {0};
    for (const char *field = line; *(field += strspn(field, separators));) {
        const bool quoted = *field == '"';
        field += quoted;
        const size_t length = strcspn(field, quoted ? "\"" : separators);
        if (length > 0) {
            double value;
            const bool number = read_number(s, field, length, &value);
            if (r.fields == 0)
                r = (row){.numeric = strspn(field + strspn(field, "+-."), "0123456789") > 0,
                          .first_is_number = number};
            if (r.fields < MOST_FIELDS) {
                r.values[r.fields] = value;
                r.texts[r.fields] = field;
                r.lengths[r.fields] = length;
            }
            r.fields++;
            r.words += !number;
        }
        field += length + (quoted && field[length]);
        if (r.fields == 1 && length > 0 && *field && *field != ' ')
            r.gap = field[1 + strspn(field + 1, " ")] == *field;
    }
    r.pointless = !decimal && r.fields > 2 && strchr(line, ',') && !strpbrk(line, ".\" ");
    return r;
}

/* Whether a number is written as 1,000 or 20.000 are, with its mark at `mark`. */
static bool looks_grouped(const char *number, size_t length, const char *mark)
{
    const size_t before = (size_t)(mark - number);
    return before >= 1 && before <= 3 && *number != '0' && length == before + 4;
}

/* No level or phase reaches a thousand, so only a frequency can have a thousands separator. */
static void weigh_marks(const row *r, size_t line, mark_evidence *point, mark_evidence *comma)
{
    for (size_t i = 0; i < MIN(r->fields, MOST_FIELDS); i++) {
        const char *text = r->texts[i], *mark = text + r->lengths[i];
        while (mark > text && !strchr(".,", mark[-1]))
            mark--;
        if (mark == text)
            continue;
        mark--;
        mark_evidence *evidence = *mark == '.' ? point : comma;
        if (i > 0 || !looks_grouped(text, r->lengths[i], mark))
            evidence->is_decimal = true;
        else if (!evidence->ambiguous_line)
            evidence->ambiguous_line = line;
    }
}

/* A mark separates thousands if the other one is the file's decimal mark. */
static wf_status find_thousands_separator(scanner *s)
{
    mark_evidence point = {0}, comma = {0};
    for (scanner ahead = *s; ahead.next < ahead.end;) {
        char line[LONGEST_LINE + 1];
        take_line(&ahead, line);
        const row r = read_row(&ahead, line);
        if (r.numeric && !r.words && r.fields >= 2)
            weigh_marks(&r, ahead.line, &point, &comma);
    }
    if (point.is_decimal != comma.is_decimal)
        s->thousands = point.is_decimal ? ',' : '.';
    const size_t line = MAX(point.ambiguous_line, comma.ambiguous_line);
    if (line > 0 && !point.is_decimal && !comma.is_decimal)
        return FAIL(WF_INVALID, "in line %zu, the %s could be a decimal mark or a thousands separator", line,
                    line == point.ambiguous_line ? "point" : "comma");
    return WF_OK;
}

static wf_status add_point(wf_curve *curve, const row *r, size_t line)
{
    const size_t n = curve->count;
    if (r->words || r->fields < 2)
        return FAIL(WF_INVALID, "line %zu does not hold a frequency and a level", line);
    if (r->fields > MOST_FIELDS)
        return FAIL(WF_INVALID, "line %zu holds more than frequency, level and phase%s", line,
                    r->pointless ? ", or has commas both between and within its numbers" : "");
    if (r->values[0] < 0 || r->values[0] > HIGHEST_HZ || fabs(r->values[1]) > LOUDEST_DB)
        return FAIL(WF_INVALID, "line %zu has a frequency or a level that cannot be", line);
    const float hz = (float)r->values[0];
    if (hz == 0 || (n > 0 && hz == curve->hz[n - 1]))
        return WF_OK;
    if (n > 1 && (hz > curve->hz[n - 1]) != (curve->hz[1] > curve->hz[0]))
        return FAIL(WF_INVALID, "line %zu has a frequency that is out of order", line);
    curve->hz[n] = hz;
    curve->db[curve->count++] = (float)r->values[1];
    return WF_OK;
}

static wf_status read_rows(scanner *s, wf_curve *curve)
{
    size_t suspect = 0;   /* the line just before the data, if it looks like broken data and not a title */
    size_t ambiguous = 0; /* the first line, if every one could be two numbers with a decimal comma */
    size_t gap = 0;       /* the first line that may lack its level, and not its phase */
    bool phases = false;
    for (bool begun = false; s->next < s->end;) {
        char line[LONGEST_LINE + 1];
        take_line(s, line);
        const row r = read_row(s, line);
        const bool sound = !r.words && r.fields >= 2;
        if (!begun && !sound && r.fields)
            suspect = r.first_is_number && r.words == 1 ? s->line : 0;
        if (!r.numeric || (!begun && !sound))
            continue;
        const wf_status status =
            suspect ? add_point(curve, &(row){0}, suspect) : add_point(curve, &r, s->line);
        if (status)
            return status;
        ambiguous = !r.pointless ? 0 : begun ? ambiguous : s->line;
        gap = !gap && r.gap && r.fields < MOST_FIELDS ? s->line : gap;
        phases |= r.fields == MOST_FIELDS;
        begun = true;
    }
    if (gap && phases)
        return FAIL(WF_INVALID, "line %zu has an empty cell where its level should be", gap);
    if (ambiguous)
        return FAIL(WF_INVALID, "from line %zu on, a comma could be a decimal mark or part two numbers",
                    ambiguous);
    return curve->count > 1
               ? WF_OK
               : FAIL(WF_INVALID, "its %zu lines hold fewer than two frequencies with levels", s->line);
}

static void reverse(float *values, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        const float first = values[i];
        values[i] = values[count - 1 - i];
        values[count - 1 - i] = first;
    }
}

wf_status wf_curve_parse(const char *text, size_t length, wf_curve *curve)
{
    wf_status status = wf_curve_create(length / 4 + 1, curve); /* no line of data is shorter */
    if (status)
        return status;
    curve->count = 0;
    scanner s = {.next = text, .end = text + length, .plain = newlocale(LC_ALL_MASK, "C", NULL)};
    status = find_thousands_separator(&s);
    if (!status)
        status = read_rows(&s, curve);
    freelocale(s.plain);
    if (status) {
        wf_curve_free(curve);
    } else if (curve->hz[0] > curve->hz[1]) {
        reverse(curve->hz, curve->count);
        reverse(curve->db, curve->count);
    }
    return status;
}
