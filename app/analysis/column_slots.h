/* Which columns a column task's owner has, and how good they are.
 *
 * The owner keeps column n in slot n modulo its width, and stores every column that it is sent, in order. So
 * a copy of which column is in which slot is enough to know what it lacks, however it has scrolled. */
#ifndef WF_ANALYSIS_COLUMN_SLOTS_H
#define WF_ANALYSIS_COLUMN_SLOTS_H

#include "column_analyser.h"

typedef enum { GRADE_BLANK, GRADE_SKETCH, GRADE_FINAL } column_grade;

typedef struct {
    int64_t column;
    column_grade grade;
} column_slot;

typedef struct {
    column_slot *at;
    uint32_t width;
} column_slots;

void column_slots_set(column_slots *slots, column_span columns, column_grade grade);

/* Whether the column is missing, or of a lower grade than this. */
bool column_slots_lack(const column_slots *slots, int64_t column, column_grade grade);
int64_t column_slots_count_lacking(const column_slots *slots, column_span within, column_grade grade);

/* Returns up to `most` neighbouring columns that lack the grade. */
column_span column_slots_next_run(const column_slots *slots, column_span within, column_grade grade,
                                  int64_t most, bool is_newest_first);

#endif
