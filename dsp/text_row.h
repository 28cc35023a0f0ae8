/* These functions split a line of a table into cells. */
#ifndef WF_TEXT_ROW_H
#define WF_TEXT_ROW_H

#include <stdint.h>

#include "text_number.h"

enum { MOST_CELLS = 64 };

typedef struct {
    const char *text; /* It points into the line, past any quote or padding, and has no terminator. */
    size_t length;
    size_t column; /* Columns count from zero, and include the empty ones. */
    written_number number;
} text_cell;

typedef struct {
    char separator; /* This is the first tab, semicolon or comma between cells, or else a space. */
    size_t columns; /* They include the empty ones. */
    uint32_t count;
    uint32_t numbers;            /* This many of the cells are valid numbers. */
    text_cell cells[MOST_CELLS]; /* Empty cells are left out, and so are any beyond the limit. */
} text_row;

/* Each line shows its own separator, since people mix them when they edit a file. */
void wf_split_row(const char *line, text_row *row);

/* Returns NULL if that cell is empty. */
const text_cell *wf_cell_in_column(const text_row *row, size_t column);

static inline bool holds_number(const text_cell *cell)
{
    return cell && cell->number.is_valid;
}

static inline bool starts_with_two_numbers(const text_row *row)
{
    return row->count >= 2 && holds_number(&row->cells[0]) && holds_number(&row->cells[1]);
}

#endif
