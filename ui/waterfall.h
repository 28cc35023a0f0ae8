/* A picture of levels over time and frequency: a level for each pixel, in a ring of columns. It holds no
 * colours, so a new colour map or range needs no analysis. */
#ifndef WF_UI_WATERFALL_H
#define WF_UI_WATERFALL_H

#include <wavefall/scale.h>

#include "lanes.h"
#include "scrolling.h"
#include "shades.h"

typedef struct {
    uint32_t width, lanes, rows;
    wf_axis axis;
    double start_s;  /* Column zero begins at this time. */
    double column_s; /* Each column lasts this long. */
} geometry;

/* A zeroed waterfall is empty. Its four arrays are one block of memory. */
typedef struct {
    geometry geometry;
    int64_t right;    /* This is the column after the last one in view. */
    uint64_t stamp;   /* It grows with every change, also across a new shape. */
    uint64_t *stamps; /* Each slot has the stamp of its last change. */
    int64_t *held;    /* Each slot holds this column. A column in view that no slot holds is blank. */
    float *pitches;   /* Each lane of each slot has one, in Hz or zero. */
    level *levels;    /* They are in the order [slot][lane][row]. */
} waterfall;

/* Keeps what it can of the picture, stretched into place. Without memory it returns false, and is empty. */
bool waterfall_reshape(waterfall *w, const geometry *g, int64_t right);
void waterfall_clear(waterfall *w);

/* Stores one column, as wf_stft_run writes it, in `count` places, whether they are in view or not. */
void waterfall_put(waterfall *w, int64_t first, size_t count, const float *levels_db);
/* Takes a pitch for each lane of a column that has been stored. NaN leaves one as it is. */
void waterfall_put_pitch(waterfall *w, int64_t column, const float *hz);

static inline size_t waterfall_column_size(const waterfall *w)
{
    return (size_t)w->geometry.lanes * w->geometry.rows;
}

/* Returns the levels of the column `x` pixels from the left, or NULL if that is blank. */
const level *waterfall_levels_at(const waterfall *w, uint32_t x);

/* These read the picture `x` pixels from its left. */
float waterfall_db(const waterfall *w, uint32_t x, uint32_t lane, uint32_t row);
void waterfall_column(const waterfall *w, uint32_t x, float *levels_db);
float waterfall_pitch(const waterfall *w, uint32_t x, uint32_t lane);
double waterfall_seconds(const waterfall *w, double x);
/* This is the inverse of the last. A time far out of view, or NaN, gives a place that is well out of it. */
double waterfall_x(const waterfall *w, double seconds);

/* `plot` is as wide as the waterfall and within the canvas. */
void draw_waterfall(const canvas *c, box plot, int32_t gap, const waterfall *w, const shades *s);

#endif
