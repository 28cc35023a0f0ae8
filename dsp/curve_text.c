/* This parser reads a curve as its maker wrote it, or as a spreadsheet has saved it since. */
#include <wavefall/curve.h>

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "curve_header.h"
#include "text_lines.h"

enum { USUAL_COLUMNS = 3 }; /* They are frequency, level and phase. */
enum { LONGEST_QUOTATION = 30 };
#define LOUDEST_DB 1000.0
#define HIGHEST_HZ 1e9

/* This is what the numbers of a file show about the meaning of a point or a comma. */
typedef struct {
    bool is_decimal;       /* In some number it can be nothing else. */
    size_t ambiguous_line; /* This is the first line in whose frequency it could separate thousands. */
} mark_evidence;

/* This has to be known of the whole table before one of its rows can be read. */
typedef struct {
    line_reader lines; /* It is about to read the first row of data. */
    curve_header header;
    mark_evidence point, comma;
    uint32_t fewest_numbers, most_numbers;
    size_t frequency_column, level_column; /* They are those of the first row with the most numbers. */
    bool has_only_ambiguous_commas;        /* Every row is like 20,-1,25. */
} table;

/* Either cell may be NULL. */
typedef struct {
    const text_cell *frequency, *level;
} point_cells;

static bool is_read_by_name(const curve_header *header)
{
    return header->names > 0 && !header->has_usual_order;
}

static point_cells point_cells_of(const text_row *row, const curve_header *header)
{
    if (is_read_by_name(header))
        return (point_cells){.frequency = wf_cell_in_column(row, header->frequency.column),
                             .level = wf_cell_in_column(row, header->level.column)};
    point_cells cells = {0};
    if (row->count > 0)
        cells.frequency = &row->cells[0];
    if (row->count > 1)
        cells.level = &row->cells[1];
    return cells;
}

static void read_row(line_reader *lines, text_row *row)
{
    line_reader_next(lines);
    wf_split_row(lines->line, row);
}

static bool starts_like_number(const text_cell *cell)
{
    return cell && isdigit((unsigned char)cell->text[strspn(cell->text, "+-.")]);
}

static bool is_comment(const text_row *row)
{
    return row->count > 0 && strchr("*#", *row->cells[0].text);
}

static bool is_data(const text_row *row, const curve_header *header)
{
    return !is_comment(row) && starts_like_number(point_cells_of(row, header).frequency);
}

static wf_status refuse_cell(const text_cell *cell, size_t line)
{
    for (size_t i = 0; i < cell->length; i++)
        if (cell->text[i] < ' ' || cell->text[i] > '~')
            return FAIL(WF_INVALID, "line %zu has a special character in a number, or is not UTF-8", line);
    return FAIL(WF_INVALID, "line %zu has \"%.*s\" where a number should be", line,
                (int)MIN(cell->length, LONGEST_QUOTATION), cell->text);
}

/* Only a table with a header may have text beside its numbers. */
static wf_status check_cells(const text_row *row, const curve_header *header, size_t line)
{
    const point_cells cells = point_cells_of(row, header);
    if (cells.frequency && !holds_number(cells.frequency))
        return refuse_cell(cells.frequency, line);
    if (!cells.frequency || !cells.level)
        return FAIL(WF_INVALID, "line %zu does not hold a frequency and a level", line);
    if (!holds_number(cells.level))
        return refuse_cell(cells.level, line);
    if (header->names == 0 && row->numbers < row->count)
        return FAIL(WF_INVALID, "line %zu has text beside its numbers, and no header names the columns",
                    line);
    return WF_OK;
}

/* Returns whether a cell is a number with a sign that is not read, as (1.5) and 1.5- are. */
static bool has_unknown_sign(const text_cell *cell)
{
    bool has_digit = false;
    for (size_t i = 0; i < cell->length; i++) {
        if (isalpha((unsigned char)cell->text[i]))
            return false;
        has_digit |= isdigit((unsigned char)cell->text[i]) != 0;
    }
    return has_digit && (!starts_like_number(cell) || cell->text[cell->length - 1] == '-');
}

/* Returns whether exactly one cell is not a number, and that cell is one word. */
static bool has_one_word(const text_row *row)
{
    if (row->count != row->numbers + 1)
        return false;
    const text_cell *cell = row->cells;
    while (holds_number(cell))
        cell++;
    return !memchr(cell->text, ' ', cell->length);
}

/* The line above the first row is a title if it is like "90 degrees off axis", and is refused if it is like a
 * faulty row. */
static wf_status check_line_above(line_reader lines, const curve_header *header, double first_hz)
{
    text_row row;
    read_row(&lines, &row);
    const point_cells cells = point_cells_of(&row, header);
    if (!is_data(&row, header) || !holds_number(cells.frequency) || !cells.level)
        return WF_OK;
    const bool is_in_order = cells.frequency->number.value < first_hz;
    const bool is_in_table =
        is_in_order && row.separator != ' ' && (header->names > 0 || holds_number(cells.level));
    if (is_in_table || has_one_word(&row) || has_unknown_sign(cells.level))
        return check_cells(&row, header, lines.number);
    return WF_OK;
}

static wf_status refuse_short_table(size_t lines)
{
    return FAIL(WF_INVALID, "its %zu lines hold fewer than two frequencies with levels", lines);
}

/* Says why no line is a row of data, by the first one that resembles one. */
static wf_status refuse_without_rows(line_reader lines)
{
    const curve_header none = {0};
    while (line_reader_has_next(&lines)) {
        text_row row;
        read_row(&lines, &row);
        if (row.count >= 2 && is_data(&row, &none))
            return check_cells(&row, &none, lines.number);
    }
    return refuse_short_table(lines.number);
}

/* Passes over the titles, and takes the last header among them. */
static wf_status find_first_row(table *t)
{
    const line_reader start = t->lines;
    line_reader above = {0};
    curve_header last_header = {0};
    for (line_reader lines = start; line_reader_has_next(&lines);) {
        text_row row;
        t->lines = lines;
        read_row(&lines, &row);
        if (row.count == 0)
            continue;
        t->header = wf_match_curve_header(last_header, &row);
        const bool has_only_numbers = row.count >= 2 && row.numbers == row.count;
        if (is_data(&row, &t->header) && (t->header.names > 0 || has_only_numbers)) {
            if (!above.line)
                return WF_OK;
            return check_line_above(above, &t->header,
                                    point_cells_of(&row, &t->header).frequency->number.value);
        }
        const curve_header header = wf_read_curve_header(&row);
        if (header.names > 0)
            last_header = header;
        above = t->lines;
    }
    return refuse_without_rows(start);
}

static mark_evidence *evidence_for(table *t, const written_number *number)
{
    return number->decimal_mark == '.' ? &t->point : &t->comma;
}

/* No level or phase reaches a thousand, so of the three only a frequency can have a thousands separator. */
static void note_decimal_marks(table *t, const text_row *row, point_cells cells, size_t line)
{
    for (const text_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (!holds_number(cell) || !cell->number.decimal_mark)
            continue;
        mark_evidence *evidence = evidence_for(t, &cell->number);
        const bool is_phase = !is_read_by_name(&t->header) && cell == cells.level + 1;
        if (!cell->number.is_ambiguous || cell == cells.level || is_phase)
            evidence->is_decimal = true;
        else if (cell == cells.frequency && !evidence->ambiguous_line)
            evidence->ambiguous_line = line;
    }
}

/* Returns whether a row is like 20,-1,25, and has more numbers than the header has columns. */
static bool has_ambiguous_commas(const text_row *row, const curve_header *header, const char *line)
{
    return row->separator == ',' && row->numbers > MAX(header->columns, 2) && !strpbrk(line, ".\" \t");
}

static void scan_rows(table *t)
{
    t->fewest_numbers = UINT32_MAX;
    t->has_only_ambiguous_commas = true;
    for (line_reader lines = t->lines; line_reader_has_next(&lines);) {
        text_row row;
        read_row(&lines, &row);
        const point_cells cells = point_cells_of(&row, &t->header);
        if (!is_data(&row, &t->header) || !holds_number(cells.frequency) || !holds_number(cells.level))
            continue;
        note_decimal_marks(t, &row, cells, lines.number);
        t->has_only_ambiguous_commas &= has_ambiguous_commas(&row, &t->header, lines.line);
        t->fewest_numbers = MIN(t->fewest_numbers, row.numbers);
        if (row.numbers > t->most_numbers) {
            t->most_numbers = row.numbers;
            t->frequency_column = cells.frequency->column;
            t->level_column = cells.level->column;
        }
    }
}

static wf_status check_table(const table *t)
{
    const size_t line = MAX(t->point.ambiguous_line, t->comma.ambiguous_line);
    if (line > 0 && !t->point.is_decimal && !t->comma.is_decimal)
        return FAIL(WF_INVALID, "in line %zu, the %s could be a decimal mark or a thousands separator", line,
                    line == t->point.ambiguous_line ? "point" : "comma");
    if (t->most_numbers > 0 && t->has_only_ambiguous_commas)
        return FAIL(WF_INVALID, "from line %zu on, a comma could be a decimal mark or part two numbers",
                    t->lines.number + 1);
    const bool has_usual_columns = t->header.has_usual_order && t->most_numbers <= USUAL_COLUMNS;
    if (t->header.level_names > 1 && !has_usual_columns)
        return FAIL(WF_INVALID, "from line %zu on, more than one column could be the level",
                    t->lines.number + 1);
    return WF_OK;
}

/* Returns whether the frequency and the cell after it could be one number, as in 1 000. */
static bool could_be_one_number(const text_row *row, const text_cell *frequency)
{
    const text_cell *next = frequency + 1;
    if (next == row->cells + row->count || frequency->text[frequency->length] != ' ')
        return false;
    return wf_read_number(frequency->text, (size_t)(next->text - frequency->text) + next->length).is_valid;
}

/* Refuses a row whose numbers may not be in the same columns as those of the other rows. */
static wf_status check_columns(const table *t, const text_row *row, size_t line)
{
    const point_cells cells = point_cells_of(row, &t->header);
    if (row->numbers > t->fewest_numbers && could_be_one_number(row, cells.frequency))
        return FAIL(WF_INVALID, "in line %zu, a space could separate thousands or two numbers", line);
    if (is_read_by_name(&t->header)) {
        if (row->cells[row->count - 1].column >= t->header.columns && row->separator == ',')
            return FAIL(WF_INVALID, "line %zu has more cells than the header", line);
        return WF_OK;
    }
    if (row->numbers > MAX(t->header.names, USUAL_COLUMNS))
        return FAIL(WF_INVALID, "line %zu holds more than frequency, level and phase%s", line,
                    row->separator == ',' ? ", or has commas both between and within its numbers" : "");
    if (row->numbers < t->most_numbers && row->separator != ' ') {
        if (cells.frequency->column > t->frequency_column)
            return FAIL(WF_INVALID, "line %zu has an empty cell where its frequency should be", line);
        if (cells.level->column - cells.frequency->column > t->level_column - t->frequency_column)
            return FAIL(WF_INVALID, "line %zu has an empty cell where its level should be", line);
    }
    return WF_OK;
}

/* A mark separates thousands if the other one is the file's only decimal mark. */
static double frequency_hz(const table *t, const written_number *number)
{
    const bool mark_is_decimal = number->decimal_mark == '.' ? t->point.is_decimal : t->comma.is_decimal;
    double hz = number->value;
    if (number->is_ambiguous && !mark_is_decimal)
        hz = round(hz * 1000);
    if (t->header.is_in_khz)
        hz *= 1000;
    return hz;
}

static wf_status add_point(wf_curve *curve, double exact_hz, double db, size_t line)
{
    if (exact_hz < 0 || exact_hz > HIGHEST_HZ || fabs(db) > LOUDEST_DB)
        return FAIL(WF_INVALID, "line %zu has a frequency or a level that cannot be", line);
    const size_t n = curve->count;
    const float hz = (float)exact_hz;
    if (hz == 0 || (n > 0 && hz == curve->hz[n - 1]))
        return WF_OK;
    if (n > 1 && (hz > curve->hz[n - 1]) != (curve->hz[1] > curve->hz[0]))
        return FAIL(WF_INVALID, "line %zu has a frequency that is out of order", line);
    curve->hz[n] = hz;
    curve->db[n] = (float)db;
    curve->count++;
    return WF_OK;
}

static wf_status add_row(const table *t, const text_row *row, size_t line, wf_curve *curve)
{
    wf_status status = check_cells(row, &t->header, line);
    if (!status)
        status = check_columns(t, row, line);
    if (status)
        return status;
    const point_cells cells = point_cells_of(row, &t->header);
    return add_point(curve, frequency_hz(t, &cells.frequency->number), cells.level->number.value, line);
}

static wf_status read_table(line_reader lines, wf_curve *curve)
{
    table t = {.lines = lines};
    wf_status status = find_first_row(&t);
    if (status)
        return status;
    scan_rows(&t);
    status = check_table(&t);
    for (lines = t.lines; !status && line_reader_has_next(&lines);) {
        text_row row;
        read_row(&lines, &row);
        if (is_data(&row, &t.header))
            status = add_row(&t, &row, lines.number, curve);
    }
    if (!status && curve->count < 2)
        return refuse_short_table(lines.number);
    return status;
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
    if (!curve)
        return NULL_ARGUMENT("its result");
    *curve = (wf_curve){0};
    if (!text && length > 0)
        return NULL_ARGUMENT("the text");
    wf_status status = wf_curve_create(length / 4 + 1, curve); /* No line of data is shorter than 4 bytes. */
    if (status)
        return status;
    curve->count = 0;
    const line_reader lines = line_reader_of(text ? text : "", length);
    status = lines.line ? read_table(lines, curve) : OUT_OF_MEMORY();
    free(lines.line);
    if (status) {
        wf_curve_free(curve);
    } else if (curve->hz[0] > curve->hz[1]) {
        reverse(curve->hz, curve->count);
        reverse(curve->db, curve->count);
    }
    return status;
}
