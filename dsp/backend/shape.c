/* The choices here are the fastest of a sweep over points, columns and splits on an H200. */
#include "shape.h"

#include <stdio.h>

#include "common.h"

enum { MAX_POINTS = 64 }; /* kernels/butterfly.h transforms no more in one thread. */

uint32_t wf_shape_threads(const shape *s)
{
    return s->length / s->points * s->columns;
}

/* Returns the length of a padded column. It is rounded up, so that threads which touch local memory together
 * land on separate banks. */
static uint32_t pitch(const shape *s)
{
    const uint32_t lanes = s->length / s->points, padded = s->length + lanes, banks = s->halved ? 32 : 16;
    const uint32_t offset = s->length == s->size ? lanes : MAX(banks / s->columns, 1);
    return padded + (offset - padded) % banks;
}

uint32_t wf_shape_local_bytes(const shape *s)
{
    const uint32_t cells = s->columns * pitch(s);
    return 8 * (s->halved ? CEIL_DIV(cells, 2) : cells);
}

void wf_shape_options(const shape *s, char options[MAX_OPTIONS])
{
    snprintf(options, MAX_OPTIONS,
             "-DSIZE=%u -DLENGTH=%u -DBEFORE=%u -DPOINTS=%u -DCOLUMNS=%u -DPITCH=%u -DHALVED=%d", s->size,
             s->length, s->before, s->points, s->columns, pitch(s), s->halved);
}

/* Gives up local memory, and then columns, until the shape is within the limits. Returns whether it is. */
static bool fit(shape *s, group_limits limits, uint32_t fewest_columns)
{
    for (;;) {
        const bool threads_fit = wf_shape_threads(s) <= limits.threads;
        if (threads_fit && wf_shape_local_bytes(s) <= limits.local_bytes)
            return true;
        if (threads_fit && !s->halved)
            s->halved = true;
        else if (s->columns > fewest_columns)
            s->columns /= 2;
        else
            return false;
    }
}

/* A launch of a split transform gives each thread more points if even its fewest columns need too many
 * threads. */
static bool fit_split(shape *s, group_limits limits, uint32_t fewest_columns)
{
    const bool too_many_threads = s->length / s->points * fewest_columns > limits.threads;
    if (too_many_threads && s->length >= 2 * MAX_POINTS)
        s->points = MAX_POINTS;
    return fit(s, limits, fewest_columns);
}

/* Returns the shape of a transform that one group does whole. */
static shape whole_shape(uint32_t size)
{
    uint32_t points = 32, threads = 64;
    if (size <= 32) {
        points = CLAMP(size / 2, 2, 8);
        threads = 128;
    } else if (size <= 256) {
        points = 16;
    }
    return (shape){.size = size,
                   .length = size,
                   .before = 1,
                   .points = points,
                   .columns = MAX(threads * points / size, 1)};
}

uint32_t wf_choose_shapes(uint32_t size, group_limits limits, shape launches[MAX_LAUNCHES])
{
    if (size <= 16384) {
        launches[0] = whole_shape(size);
        const bool fits = fit(&launches[0], limits, 1);
        if (fits)
            return 1;
    }

    uint32_t second = 64;
    while (4 * second * second <= size)
        second *= 2;
    const uint32_t first = size / second;
    const uint32_t points = first <= 512 ? MIN(first / 2, 16) : 32;
    launches[0] = (shape){.size = size,
                          .length = first,
                          .before = 1,
                          .points = points,
                          .columns = MAX(2048 / first, 8),
                          .halved = first > 512};
    /* The second launch stores runs of half its columns, so it needs many. */
    launches[1] = (shape){.size = size,
                          .length = second,
                          .before = first,
                          .points = 32,
                          .columns = CLAMP(8192 / second, 16, 64)};
    const bool first_fits = fit_split(&launches[0], limits, 1);
    if (!first_fits)
        return 0;
    const bool second_fits = fit_split(&launches[1], limits, 2);
    return second_fits ? 2 : 0;
}
