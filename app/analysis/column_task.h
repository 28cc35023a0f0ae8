/* The short-time Fourier transform of a store, as columns on a grid. Each column depends only on the audio
 * and the grid, so the columns of two parts simply follow each other.
 *
 * In the window the newest columns come first. If a view would take a while, all of it is sketched before it
 * is filled in. In a batch command the columns come in order. */
#ifndef WF_ANALYSIS_COLUMN_TASK_H
#define WF_ANALYSIS_COLUMN_TASK_H

#include "column_slots.h"

typedef struct {
    wf_stft_spec spec;
    bool has_pitch;
    wf_grid grid;
    uint32_t width;

    /* These two can be adjusted. */
    bool follows;  /* The columns end at the newest audio. */
    int64_t right; /* Otherwise they end before this column. */
} column_request;

/* One column of levels, which stands for `width` columns from `first` on. */
typedef struct {
    int64_t first;
    uint32_t width;
} column_entry;

/* The columns that have been worked out since the last result. */
typedef struct {
    size_t count;
    column_entry *entries;
    float *pitches; /* Each entry has one for each lane: in Hz, zero for none, or NaN to keep the last. */
    float *levels_db;
    bool has_blanks; /* Some of the columns that were asked for are not even sketched yet. */

    size_t capacity, bytes; /* The three arrays are one block of this size. */
} column_result;

extern const task_type column_task;

/* Empties a result and makes room for this many columns. */
bool column_result_reset(column_result *result, size_t capacity, const column_analyser *analyser,
                         task_context *context);
void column_result_free(void *result);

#endif
