#include "text_row.h"

#include <string.h>

/* Within quotes, two quotes stand for one. A quote that is never closed ends with the line. */
static const char *closing_quote(const char *text)
{
    const char *quote = strchrnul(text, '"');
    while (quote[0] == '"' && quote[1] == '"')
        quote = strchrnul(quote + 2, '"');
    return quote;
}

static void add_cell(text_row *row, const char *start, const char *end)
{
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    if (start == end)
        return;
    const size_t length = (size_t)(end - start);
    const text_cell cell = {
        .text = start, .length = length, .column = row->columns - 1, .number = wf_read_number(start, length)};
    row->cells[row->count] = cell;
    row->count++;
    row->numbers += cell.number.is_valid;
}

/* Adds the cell that begins at `start`, and returns where it ends. */
static const char *read_cell(text_row *row, const char *start, const char *separators)
{
    const char *unquoted = start;
    if (*start == '"') {
        const char *quote = closing_quote(start + 1);
        unquoted = quote + (*quote == '"');
        const char *end = unquoted + strcspn(unquoted, separators);
        if (unquoted + strspn(unquoted, " ") >= end) {
            add_cell(row, start + 1, quote);
            return end;
        }
    }
    const char *end = unquoted + strcspn(unquoted, separators);
    add_cell(row, start, end);
    return end;
}

/* Spaces around a separator are padding, and several spaces are one separator. */
static void split(const char *line, const char *separators, text_row *row)
{
    row->separator = ' ';
    row->columns = 1;
    row->count = row->numbers = 0;
    const char *next = line + strspn(line, " ");
    while (*next && row->count < MOST_CELLS) {
        next = read_cell(row, next, separators);
        next += strspn(next, " ");
        const bool is_at_separator = *next && strchr(separators, *next);
        if (is_at_separator && row->separator == ' ')
            row->separator = *next;
        if (*next)
            row->columns++;
        if (is_at_separator)
            next += 1 + strspn(next + 1, " ");
    }
}

/* The separators start with a space, which separates cells only if that leaves nothing but numbers. Otherwise
 * it is part of a name, a remark or a number such as 1 000. */
static void split_table_row(const char *line, const char *separators, text_row *row)
{
    split(line, separators + 1, row);
    if (row->count >= 2 && row->numbers == row->count)
        return;
    split(line, separators, row);
    if (row->numbers < row->count)
        split(line, separators + 1, row);
}

/* Returns whether the first space in the line is beside a comma or at the end, and so does not separate
 * cells. */
static bool first_space_is_padding(const char *line)
{
    const char *space = strchr(line + strspn(line, " "), ' ');
    if (!space)
        return true;
    const char next = space[strspn(space, " ")];
    return space[-1] == ',' || next == ',' || next == '\0';
}

void wf_split_row(const char *line, text_row *row)
{
    if (strpbrk(line, "\t;")) {
        const char *separators = strstr(line, ",\t") ? " \t;," : " \t;";
        split_table_row(line, separators, row);
        if (row->numbers > 0)
            return;
        /* A remark between commas may hold a semicolon. */
        split(line, ",", row);
        if (row->numbers < 2)
            split_table_row(line, separators, row);
        return;
    }
    split(line, " ", row);
    if (strchr(line, ',') && (first_space_is_padding(line) || !starts_with_two_numbers(row)))
        split_table_row(line, " ,", row);
}

const text_cell *wf_cell_in_column(const text_row *row, size_t column)
{
    for (uint32_t i = 0; i < row->count; i++)
        if (row->cells[i].column == column)
            return &row->cells[i];
    return NULL;
}
