/* This parser reads a number as people and spreadsheets write it, whatever the program's locale. */
#ifndef WF_TEXT_NUMBER_H
#define WF_TEXT_NUMBER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool is_valid;
    double value;
    char decimal_mark; /* This is a point, a comma or zero. */
    bool is_ambiguous; /* The decimal mark could be a thousands separator instead, as in 1,000 or 20.000. */
} written_number;

/* Spaces, apostrophes, points or commas may separate thousands. The text needs no terminator. */
written_number wf_read_number(const char *text, size_t length);

#endif
