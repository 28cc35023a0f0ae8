/* The analysis thread's output side: works out the columns of the window's view, the live edge first. When
 * that would take a while, it sketches the whole view before it fills it in.
 *
 * The window keeps column n in slot n modulo the width, and stores every column that it is sent, in order. So
 * a copy of which column is in which slot is all that it takes to know what the window lacks, however it has
 * scrolled. */
#ifndef WF_COMMANDS_COLUMNS_H
#define WF_COMMANDS_COLUMNS_H

#include <wavefall/pitch.h>

#include "pooling.h"
#include "shelf.h"
#include "wishes.h"

/* One column of levels, for `width` places from `first` on. */
typedef struct {
    int64_t first;
    uint32_t width;
} column_entry;

typedef struct {
    uint32_t serial;
    int64_t right; /* the end of the view that the next two are about */
    double share;  /* of the view that is final */
    bool blanks;   /* some of it is not even sketched, which the benchmark times */
    bool thinned;  /* audio comes faster than it can be analysed, so previews stand for some of it */
    error_text error;
    waveform wave;

    size_t count, capacity, bytes;
    column_entry *entries; /* one block with the next two */
    float *pitches;        /* for each entry and lane, as waterfall_put_pitch takes them */
    float *levels;
} column_news;

typedef enum { GRADE_BLANK, GRADE_SKETCH, GRADE_FINAL } grade;

typedef struct {
    int64_t column;
    grade grade;
} slot;

/* All zeros is one without a view. */
typedef struct {
    view view;
    reader reader;
    pooling plan;
    wf_pitch *pitch; /* NULL unless it is shown */
    uint32_t lanes, reach;
    slot *slots;
    error_text error;
    double run_s, column_cost_s; /* of the last run of final columns, or zero */
    uint32_t stride;             /* of the sketch under way, or zero */
    int64_t newest_end;          /* where the audio ended for the last preview */
    uint32_t slow_previews;      /* in a row */
    int64_t watched_from;        /* the first column to come in since the view went live */
} columns;

/* Adds what it can before the deadline to `out`. */
progress columns_advance(columns *c, wf_engine *engine, const view *v, const shelf *tapes, column_news *out,
                         double deadline);

void columns_close(columns *c);

#endif
