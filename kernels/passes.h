/* These are the Stockham passes of one launch, in which a group of threads transforms COLUMNS columns.
 *
 * A transform that fits a group is one column. A larger one is a matrix that takes two launches: the first
 * transforms its columns and writes them as rows, the second transforms the columns of that.
 *
 * The host defines the shape (dsp/backend/shape.h):
 *   SIZE     complex points in the whole transform
 *   LENGTH   points in a column
 *   BEFORE   the LENGTH of the launch before this one, or 1
 *   POINTS   points that a thread holds
 *   COLUMNS  columns in a group
 *   PITCH    distance between columns in local memory
 *   HALVED   1 if local memory holds real and imaginary parts in turn
 */
#ifndef WF_KERNELS_PASSES_H
#define WF_KERNELS_PASSES_H

#ifndef __OPENCL_VERSION__
#include "butterfly.h"
#endif

#define LANES (LENGTH / POINTS) /* This many threads share a column. */
#define THREADS (LANES * COLUMNS)
#define WIDTH (SIZE / LENGTH) /* A transform has this many columns. */
/* A launch may be the only one of its transform, the first, or the last. */
#define WHOLE (LENGTH == SIZE)
#define IS_FIRST (BEFORE == 1)
#define IS_LAST (BEFORE * LENGTH == SIZE)
#define LOCAL_POINTS (HALVED ? (COLUMNS * PITCH + 1) / 2 : COLUMNS * PITCH)

/* The first pass has radix POINTS. The last leaves each thread at least two butterflies, so that it can hold
 * a bin and its mirror image. A middle pass makes up the rest, if there is any. */
#define LAST_RADIX (LANES < POINTS / 2 ? LANES : POINTS / 2)
#define MIDDLE_RADIX (LANES / LAST_RADIX)
#define LAST_DONE (LENGTH / LAST_RADIX)

typedef struct {
    uint32_t radix;
    uint32_t done; /* This is the product of the launch's earlier radices. */
    bool last;
    bool mirrored; /* The launch ends by pairing bin k with bin SIZE - k. */
} pass;

INLINE pass pass_of(uint32_t radix, uint32_t done, bool last, bool mirrored)
{
    pass p; /* CUDA compiles this as C++17, which cannot name fields in an initialiser. */
    p.radix = radix;
    p.done = done;
    p.last = last;
    p.mirrored = mirrored;
    return p;
}

/* A location says where a butterfly is: in which column of the group (`slot`) and of the transform
 * (`column`), and which butterfly of that column it is (`index`). */
typedef struct {
    uint32_t slot;
    uint32_t column;
    uint32_t index;
} location;

/* A mirrored group holds a run of columns, then the mirror image of each. Columns 0 and WIDTH / 2 are their
 * own images and stand in for each other. */
INLINE uint32_t column_in(uint32_t slot, bool mirrored)
{
#if WHOLE
    return 0;
#else
    const uint32_t group = GROUP % (WIDTH / COLUMNS);
    if (!mirrored)
        return group * COLUMNS + slot;
    const uint32_t column = group * (COLUMNS / 2) + slot % (COLUMNS / 2);
    if (slot < COLUMNS / 2)
        return column;
    return column == 0 ? WIDTH / 2 : WIDTH - column;
#endif
}

/* Returns the location of this thread's butterfly number `n` in pass `p`. Neighbouring threads always touch
 * neighbouring global memory: along a column where it is stored as a row, and otherwise across the
 * columns. */
INLINE location location_of(pass p, uint32_t n)
{
    const bool along = WHOLE || (IS_FIRST && p.last);
    const bool paired = p.mirrored && p.last;
    location s;
    s.slot = along ? THREAD / LANES : THREAD % COLUMNS;
    s.column = column_in(s.slot, p.mirrored);
    s.index = (along ? THREAD % LANES : THREAD / COLUMNS) + (paired ? n / 2 : n) * LANES;
    if (paired && n % 2 == 1) {
        if (s.column == 0) {
            s.index = n == 1 && s.index == 0 ? LAST_DONE / 2 : LAST_DONE - s.index;
        } else {
            s.slot ^= 2 * s.column == WIDTH ? 0 : COLUMNS / 2;
            s.column = WIDTH - s.column;
            s.index = LAST_DONE - 1 - s.index;
        }
    }
    return s;
}

INLINE location first_location(bool mirrored)
{
    return location_of(pass_of(POINTS, 1, false, mirrored), 0);
}

INLINE location last_location(uint32_t n, bool mirrored)
{
    return location_of(pass_of(LAST_RADIX, LAST_DONE, true, mirrored), n);
}

/* Returns which of the launch's transforms this thread works on. It may be past the last one. */
INLINE uint32_t transform_number(void)
{
#if WHOLE
    return GROUP * COLUMNS + THREAD / LANES;
#else
    return GROUP / (WIDTH / COLUMNS);
#endif
}

/* Register i starts with input first_input() + input_step(i). */
INLINE uint32_t first_input(bool mirrored)
{
    const location s = first_location(mirrored);
    return s.column + s.index * WIDTH;
}

INLINE uint32_t input_step(uint32_t i)
{
    return bit_reversed(i, POINTS) * LANES * WIDTH;
}

/* Output q of the last pass's butterfly n belongs at first_output(n) + q * OUTPUT_STEP. */
#define OUTPUT_STEP (LAST_DONE * BEFORE)
INLINE uint32_t first_output(uint32_t n, bool mirrored)
{
    const location s = last_location(n, mirrored);
    return IS_FIRST ? s.column * LENGTH + s.index : s.column + s.index * BEFORE;
}

INLINE void compute(float2 *v, pass p, GLOBAL const float2 *twiddles)
{
    UNROLL
    for (uint32_t n = 0; n < POINTS / p.radix; n++) {
        const location s = location_of(p, n);
        const uint32_t bin = (IS_FIRST ? 0 : s.column) + s.index % p.done * BEFORE;
        join(v + n * p.radix, p.radix, p.done * BEFORE, bin, twiddles);
    }
}

/* The first pass's threads write POINTS apart; one cell of padding after each keeps them on separate banks.
 */
INLINE uint32_t padded(uint32_t i, pass writer)
{
    return writer.done == 1 ? i + i / POINTS : i;
}

/* Moves the outputs of pass `from` to the threads that need them in pass `to`. A cell's constant part is
 * added in size_t, where it cannot wrap, so that it folds into the instruction. */
INLINE void exchange(float2 *v, LOCAL float2 *cells, pass from, pass to)
{
    LOCAL float *halves = (LOCAL float *)cells;
    UNROLL
    for (uint32_t part = 0; part <= HALVED; part++) {
        /* Every thread must have read the last exchange before its cells are overwritten. */
        if (part > 0 || from.done > 1)
            BARRIER();
        UNROLL
        for (uint32_t i = 0; i < POINTS; i++) {
            const location s = location_of(from, i / from.radix);
            const uint32_t first = s.index / from.done * from.done * from.radix + s.index % from.done;
            const size_t cell = (size_t)(s.slot * PITCH + padded(first, from)) + i % from.radix * from.done;
            if (HALVED)
                halves[cell] = part == 0 ? v[i].x : v[i].y;
            else
                cells[cell] = v[i];
        }
        BARRIER();
        UNROLL
        for (uint32_t i = 0; i < POINTS; i++) {
            const location s = location_of(to, i / to.radix);
            const uint32_t step = bit_reversed(i % to.radix, to.radix) * (LENGTH / to.radix);
            const size_t cell = (size_t)(s.slot * PITCH + padded(s.index, from)) + padded(step, from);
            if (!HALVED)
                v[i] = cells[cell];
            else if (part == 0)
                v[i].x = halves[cell];
            else
                v[i].y = halves[cell];
        }
    }
}

/* Transforms the group's columns. Every thread of the group must call this. */
INLINE void run_passes(float2 *v, LOCAL float2 *cells, bool mirrored, GLOBAL const float2 *twiddles)
{
    const pass first = pass_of(POINTS, 1, false, mirrored);
    const pass middle = pass_of(MIDDLE_RADIX, POINTS, false, mirrored);
    const pass last = pass_of(LAST_RADIX, LAST_DONE, true, mirrored);
    compute(v, first, twiddles);
    if (MIDDLE_RADIX > 1) {
        exchange(v, cells, first, middle);
        compute(v, middle, twiddles);
        exchange(v, cells, middle, last);
    } else {
        exchange(v, cells, first, last);
    }
    compute(v, last, twiddles);
}

#endif
