#include "curve_header.h"

#include <ctype.h>
#include <string.h>

#include "common.h"

/* A word that ends in a star stands for every word that begins so. The last entry of each list is NULL. */
static const char *const frequency_words[] = {"freq*", "fr\u00e9q*", "frec*", "frek*",
                                              "f",     "hz",         "khz",   NULL};
static const char *const frequency_qualifiers[] = {"in", "band", "center", "centre", NULL};
static const char *const kilohertz_words[] = {"khz", NULL};
static const char *const level_words[] = {"level",      "gain",      "mag",   "magn*", "ampl*", "response",
                                          "correction", "deviation", "spl",   "db",    "dba",   "dbc",
                                          "dbfs",       "dbr",       "dbspl", "dbu",   "dbv",   NULL};
static const char *const phase_words[] = {"phas*", "deg*", NULL};

/* This counts the words of one cell, and those of them that are in a list. */
typedef struct {
    uint32_t words, listed;
    bool starts_listed;
} word_count;

/* Compares the start of a word with lower-case text, whatever the case of its ASCII letters. */
static bool starts_with(const char *word, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        const bool is_upper = word[i] >= 'A' && word[i] <= 'Z';
        if (word[i] != text[i] && !(is_upper && word[i] - 'A' + 'a' == text[i]))
            return false;
    }
    return true;
}

static bool is_listed(const char *word, size_t length, const char *const *list)
{
    for (; *list; list++) {
        const size_t stem = strcspn(*list, "*");
        const bool is_prefix = (*list)[stem] == '*';
        if ((length == stem || (is_prefix && length > stem)) && starts_with(word, *list, stem))
            return true;
    }
    return false;
}

/* The only characters beyond ASCII that count as letters are the accented Latin ones. */
static size_t word_length(const char *text, const char *end)
{
    const char *next = text;
    while (next < end) {
        if (*next == '\xc3' && next + 1 < end)
            next += 2;
        else if (isascii(*next) && isalnum((unsigned char)*next))
            next++;
        else
            break;
    }
    return (size_t)(next - text);
}

static word_count count_words(const text_cell *cell, const char *const *list)
{
    word_count count = {0};
    const char *end = cell->text + cell->length;
    for (const char *next = cell->text; next < end;) {
        const size_t length = word_length(next, end);
        if (length == 0) {
            next++;
            continue;
        }
        const bool listed = is_listed(next, length, list);
        if (count.words == 0)
            count.starts_listed = listed;
        count.words++;
        count.listed += listed;
        next += length;
    }
    return count;
}

/* No other word is allowed, so that a title such as "Frequency response, 20 Hz and up" is not a header. */
static bool names_frequency(const text_cell *cell)
{
    const word_count count = count_words(cell, frequency_words);
    return count.listed > 0 && count.listed + count_words(cell, frequency_qualifiers).listed == count.words;
}

static bool names_phase(const text_cell *cell)
{
    return count_words(cell, phase_words).listed > 0;
}

static bool names_level(const text_cell *cell)
{
    return count_words(cell, level_words).listed > 0 && !names_phase(cell);
}

curve_header wf_read_curve_header(const text_row *row)
{
    const text_cell *frequency = NULL, *level = NULL;
    uint32_t frequency_names = 0, level_names = 0;
    for (const text_cell *cell = row->cells; cell < row->cells + row->count; cell++) {
        if (names_frequency(cell)) {
            frequency = cell;
            frequency_names++;
        } else if (names_level(cell)) {
            if (!level)
                level = cell;
            level_names++;
        }
    }
    if (row->numbers > 0 || frequency_names != 1 || !level)
        return (curve_header){0};
    const text_cell *first = &row->cells[0];
    const bool is_label = first->text[first->length - 1] == ':' || count_words(first, level_words).words == 0;
    return (curve_header){
        .names = row->count,
        .columns = row->columns,
        .level_names = level_names,
        .frequency = {.column = frequency->column, .index = (uint32_t)(frequency - first)},
        .level = {.column = level->column, .index = (uint32_t)(level - first)},
        .separator = row->separator,
        .is_in_khz = count_words(frequency, kilohertz_words).listed > 0,
        .starts_with_label = is_label && first != frequency && first != level,
        .level_may_be_next = level > frequency + 1 && !names_phase(frequency + 1) &&
                             !count_words(level, level_words).starts_listed,
    };
}

/* Returns whether the header's label, such as #, stands above a column that counts the rows from 0 or 1. */
static bool has_row_number(const curve_header *header, const text_row *row)
{
    const text_cell *first = &row->cells[0];
    return row->count >= header->names && first->length == 1 && strchr("01", *first->text);
}

static void drop_label(curve_header *header)
{
    header->names--;
    header->columns--;
    header->frequency.column--;
    header->frequency.index--;
    header->level.column--;
    header->level.index--;
}

/* Returns whether each name stands above its column. A name can be split in two where spaces separate the
 * names. */
static bool lines_up(const curve_header *header, const text_row *row)
{
    return header->separator != ' ' && header->separator == row->separator &&
           row->columns > MAX(header->frequency.column, header->level.column);
}

curve_header wf_match_curve_header(curve_header header, const text_row *row)
{
    if (header.names == 0 || row->count < 2)
        return (curve_header){0};
    if (header.starts_with_label && !has_row_number(&header, row))
        drop_label(&header);
    const bool is_lined_up = lines_up(&header, row);
    const bool frequency_is_first =
        is_lined_up ? row->cells[0].column >= header.frequency.column : header.frequency.index == 0;
    const bool level_is_next = header.level.index == header.frequency.index + 1 || header.level_may_be_next;
    if (frequency_is_first && level_is_next && starts_with_two_numbers(row)) {
        header.has_usual_order = true;
        header.level_names += header.level_may_be_next;
        return header;
    }
    if (!is_lined_up) {
        if (header.names != row->count || row->numbers < 2)
            return (curve_header){0};
        header.frequency.column = row->cells[header.frequency.index].column;
        header.level.column = row->cells[header.level.index].column;
        header.columns = row->columns;
    }
    /* A row that lacks its level still matches, so that no other column is taken for the level. */
    const text_cell *level = wf_cell_in_column(row, header.level.column);
    if (!holds_number(wf_cell_in_column(row, header.frequency.column)) || (level && !holds_number(level)))
        return (curve_header){0};
    return header;
}
