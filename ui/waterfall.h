/* The spectrogram as it is shown: a level for each pixel, in a ring of columns. It holds no colours, so a new
 * colour map or range costs nothing. */
#ifndef WF_UI_WATERFALL_H
#define WF_UI_WATERFALL_H

#include <wavefall/scale.h>

#include "lanes.h"
#include "scrolling.h"
#include "shades.h"

typedef struct {
    uint32_t width, lanes, rows;
    wf_axis axis;
    double start_s;  /* where column zero begins */
    double column_s; /* how long a column is */
} geometry;

/* All zeros is an empty one. */
typedef struct {
    geometry geometry;
    int64_t right;    /* the column after the last one in view */
    uint64_t stamp;   /* It grows with every change, also across a new shape. */
    uint64_t *stamps; /* Each slot has the stamp of its last change. */
    int64_t *held;    /* the column in each slot; one in view that is not there is blank */
    float *pitches;   /* [slot][lane], in Hz or zero */
    level *levels;    /* [slot][lane][row]; all four are one block */
} waterfall;

/* Keeps what it can of the picture, stretched into place. False without memory, and then it is empty. */
bool waterfall_reshape(waterfall *w, const geometry *g, int64_t right);
void waterfall_clear(waterfall *w);

/* Stores `count` columns, as wf_stft_run writes them, whether they are in view or not. */
void waterfall_put(waterfall *w, int64_t first, size_t count, const float *levels_db);

/* Stores one column in `count` places. */
void waterfall_repeat(waterfall *w, int64_t first, size_t count, const float *levels_db);

/* For each lane of a column that has been stored. NaN leaves a pitch as it is. */
void waterfall_put_pitch(waterfall *w, int64_t column, const float *hz);

/* What is added to a row's levels when they are shown. */
float tilt_at(const shades *s, const geometry *g, uint32_t row);

/* The range of shown levels that suits what is in view. False if that is all silence. */
bool waterfall_fit(const waterfall *w, const shades *s, int32_t *low_db, int32_t *high_db);

/* Of each row of each lane, in view. */
void waterfall_loudest(const waterfall *w, float *levels_db);

/* At `x` pixels from the left. */
float waterfall_db(const waterfall *w, uint32_t x, uint32_t lane, uint32_t row);
void waterfall_column(const waterfall *w, uint32_t x, float *levels_db);
float waterfall_pitch(const waterfall *w, uint32_t x, uint32_t lane);
double waterfall_seconds(const waterfall *w, double x);

/* The inverse of that. Times far out of view give a place that is merely well out of it. */
double waterfall_x(const waterfall *w, double seconds);

/* `plot` is as wide as the waterfall and within the canvas. */
void draw_waterfall(const canvas *c, box plot, int32_t gap, const waterfall *w, const shades *s);

#endif
