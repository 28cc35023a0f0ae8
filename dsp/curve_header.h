/* These functions find the frequency and the level among the column names of a curve's table. */
#ifndef WF_CURVE_HEADER_H
#define WF_CURVE_HEADER_H

#include "text_row.h"

typedef struct {
    size_t column;
    uint32_t index; /* It counts only the cells that are not empty. */
} name_position;

/* All zeros stands for a table without a header. */
typedef struct {
    uint32_t names;       /* This many columns have a name. */
    uint32_t level_names; /* This many of the names could be the level's. */
    size_t columns;       /* They include those without a name. */
    name_position frequency, level;
    char separator;
    bool is_in_khz;
    bool starts_with_label; /* The first cell is like * or "Columns:", and may have no column below it. */
    bool level_may_be_next; /* An unknown name follows the frequency's, as in "Hz, Left, Right (dB)". */
    bool has_usual_order;   /* The rows start with the frequency and the level. */
} curve_header;

/* A row is a header if it has no numbers, and names one frequency and at least one level. For any other row
 * the result has no names. */
curve_header wf_read_curve_header(const text_row *row);

/* Returns the header with its columns as they are in the table that starts with this row. The result has no
 * names if the header does not describe the row. */
curve_header wf_match_curve_header(curve_header header, const text_row *row);

#endif
