/* This rule counts levels into the cells of a histogram, on the CPU and on a GPU alike. */
#ifndef WF_KERNELS_HISTOGRAM_H
#define WF_KERNELS_HISTOGRAM_H

#ifndef __OPENCL_VERSION__
#include "dialect.h"
#endif

/* A point lies `fraction` of the way from its bin to the next. */
typedef struct {
    uint32_t bin;
    uint32_t column;
    float fraction;
} histogram_point;

typedef struct {
    uint32_t columns, rows, lanes, points;
    uint32_t bins;
    uint32_t merged; /* Each lane has the loudest of this many spectra. */
    float low_db, rows_per_db;
} histogram_rule;

/* A thread of a GPU counts this many FFT frames of one point. */
#define COUNTED_RUN 32

/* Returns the row of a point of one FFT frame, or `rows` if it has none. */
INLINE uint32_t histogram_row(GLOBAL const float *levels, histogram_point point, histogram_rule rule)
{
    float loudest = -1000.0f;
    for (uint32_t s = 0; s < rule.merged; s++, levels += rule.bins) {
        float level = levels[point.bin];
        if (point.fraction > 0.0f)
            level += point.fraction * (levels[point.bin + 1] - level);
        loudest = LARGER(loudest, level);
    }
    const float row = (loudest - rule.low_db) * rule.rows_per_db;
    return row >= 0.0f && row < (float)rule.rows ? (uint32_t)row : rule.rows;
}

/* Counts one point of one lane in `frames` FFT frames, which are laid out as [FFT frame][signal][bin] in
 * decibels. FFT frames that lie close together mostly hit the same cell, so such a run is added at once. */
INLINE void count_point(GLOBAL uint32_t *counts, GLOBAL const float *spectra, uint32_t frames, uint32_t lane,
                        histogram_point point, histogram_rule rule)
{
    const size_t lane_levels = (size_t)rule.merged * rule.bins;
    uint32_t last_row = rule.rows, run = 0;
    spectra += lane * lane_levels;
    counts += (size_t)lane * rule.rows * rule.columns + point.column;
    for (uint32_t f = 0; f < frames; f++) {
        const uint32_t row = histogram_row(spectra + f * lane_levels * rule.lanes, point, rule);
        if (row != last_row) {
            if (last_row < rule.rows)
                ADD_COUNT(counts + (size_t)last_row * rule.columns, run);
            last_row = row;
            run = 0;
        }
        run++;
    }
    if (last_row < rule.rows)
        ADD_COUNT(counts + (size_t)last_row * rule.columns, run);
}

#endif
