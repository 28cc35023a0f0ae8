/* Reads text line by line, whichever system saved it. */
#ifndef WF_BASE_TEXT_LINES_H
#define WF_BASE_TEXT_LINES_H

#include <stdbool.h>
#include <stddef.h>

/* A copy of a reader goes on from the same place, and shares its buffer. */
typedef struct {
    const char *next, *end;
    char *line;    /* This is the line that was read last. The caller frees it. */
    size_t number; /* The first line has the number 1. */
} line_reader;

/* The reader's `line` is NULL without memory. */
line_reader line_reader_of(const char *text, size_t length);

bool line_reader_has_next(const line_reader *reader);

/* Lines end in LF, CR LF or CR. A byte order mark and zero bytes are left out, so ASCII characters read the
 * same in UTF-16. Full-width digits and typographic minus signs and spaces become ASCII ones, except that a
 * typographic space between groups of digits becomes an apostrophe, as in 1'000. */
void line_reader_next(line_reader *reader);

#endif
