/* These kernels are the steps around the transform. They turn audio into signals, reassign spectra, pool
 * spectra into columns, pool columns into pixels, and count levels. */
#ifndef __OPENCL_VERSION__
#include "histogram.h"
#include "reassign.h"
#endif

#define ITEM (GROUP * THREADS + THREAD)

INLINE float signal_sample(GLOBAL const float *frame, uint32_t channel, float sign)
{
    if (sign != 0.0f)
        return mid_or_side(frame[0], frame[1], sign);
    return usable(frame[channel]);
}

/* Unpacks `count` sample frames of an interleaved ring into `signals` runs, which lie `pitch` apart. Frames
 * before `from` and from `to` on are silence. Frame `from` is at `position` in the ring. A `sign` selects mid
 * or side. */
KERNEL(THREADS)
gather(GLOBAL const float *RESTRICT ring, GLOBAL float *RESTRICT out, uint32_t capacity, uint32_t channels,
       uint32_t position, uint32_t from, uint32_t to, uint32_t count, uint32_t pitch, uint32_t first_channel,
       uint32_t signals, float sign)
{
    const uint32_t i = ITEM;
    if (i >= count)
        return;
    const bool is_held = i >= from && i < to;
    GLOBAL const float *frame = ring + (is_held ? (size_t)((position + i - from) % capacity) * channels : 0);
    for (uint32_t s = 0; s < signals; s++)
        out[(size_t)s * pitch + i] = is_held ? signal_sample(frame, first_channel + s, sign) : 0.0f;
}

/* Writes each FFT frame under each of the WINDOWS. The FFT frames lie as transform_frames has them, and have
 * `count` samples in all. */
KERNEL(THREADS)
window_frames(GLOBAL const float *RESTRICT in, GLOBAL float *RESTRICT out,
              GLOBAL const float *RESTRICT windows, uint64_t start, uint64_t hop, uint32_t signals,
              uint32_t pitch, uint32_t size, uint32_t count)
{
    const uint32_t number = ITEM / size, i = ITEM % size;
    if (ITEM >= count)
        return;
    const float sample =
        in[(size_t)(number % signals) * pitch + ((start + number / signals * hop) >> TICK_BITS) + i];
    for (uint32_t w = 0; w < WINDOWS; w++)
        out[(size_t)(number * WINDOWS + w) * size + i] = sample * windows[w * size + i];
}

KERNEL(THREADS) clear_cells(GLOBAL float *RESTRICT cells, uint32_t count)
{
    if (ITEM < count)
        cells[ITEM] = 0.0f;
}

/* Adds `count` bins of those packed transforms to the cells of `frames` FFT frames, which are laid out as
 * [FFT frame][signal][row]. The first transform belongs to number `first` of those, which may be negative. */
KERNEL(THREADS)
scatter(GLOBAL const float2 *RESTRICT packed, GLOBAL float *cells, GLOBAL const float2 *RESTRICT twiddles,
        reassignment r, uint64_t start, uint64_t hop, uint32_t signals, uint32_t points, uint32_t count,
        int32_t first, int32_t frames)
{
    const uint32_t number = ITEM / (points + 1), bin = ITEM % (points + 1), edge = bin == 0 || bin == points;
    if (ITEM >= count)
        return;
    const float2 twiddle = bin < points ? twiddles[points + bin] : COMPLEX(-1.0f, 0.0f);
    float2 z[WINDOWS];
    UNROLL
    for (uint32_t w = 0; w < WINDOWS; w++) {
        GLOBAL const float2 *transform = packed + (size_t)(number * WINDOWS + w) * points;
        float2 image = transform[edge ? 0 : points - bin];
        z[w] = transform[edge ? 0 : bin];
        unpack(&z[w], &image, twiddle);
    }
    const deposit d = reassign(z[PLAIN], z[SLOPED], z[RAMPED], (float)bin, edge,
                               frame_lag(start + number / signals * hop, r), r);
    const int32_t frame = first + (int32_t)(number / signals) + d.step;
    if (d.power > 0.0f && frame >= 0 && frame < frames)
        ADD_ATOMICALLY(cells + ((size_t)frame * signals + number % signals) * r.rows + d.row, d.power);
}

/* Pools each column's `frames` FFT frames of `width` powers. With `resume`, the last batch began the
 * column. */
KERNEL(THREADS)
pool_frames(GLOBAL const float *RESTRICT spectra, GLOBAL float *RESTRICT columns, uint32_t count,
            uint32_t width, uint32_t frames, uint32_t resume, uint32_t mean)
{
    const uint32_t i = ITEM;
    if (i >= count)
        return;
    spectra += (size_t)(i / width) * frames * width + i % width;
    float pool = resume ? columns[i] : 0.0f;
    for (uint32_t f = 0; f < frames; f++)
        pool = pooled(pool, spectra[(size_t)f * width], mean);
    columns[i] = pool;
}

/* Makes `count` pixels, in decibels or as power. Each lane of `height` pixels shows the loudest of `merged`
 * spectra. */
KERNEL(THREADS)
pool_rows(GLOBAL const float *RESTRICT columns, GLOBAL float *RESTRICT pixels,
          GLOBAL const row_bins *RESTRICT rows, uint32_t count, uint32_t height, uint32_t bins,
          uint32_t merged, float weight, uint32_t mean, uint32_t in_db)
{
    const uint32_t i = ITEM;
    if (i >= count)
        return;
    const row_bins row = rows[i % height];
    columns += (size_t)(i / height) * merged * bins;
    float loudest = FLOOR_DB;
    if (in_db) {
        for (uint32_t s = 0; s < merged; s++, columns += bins)
            loudest = LARGER(loudest, row_level(row_powers(columns, row, mean), row.fraction, weight));
    } else {
        for (uint32_t s = 0; s < merged; s++, columns += bins)
            loudest = LARGER(loudest, row_power(row_powers(columns, row, mean), row.fraction, weight));
    }
    pixels[i] = loudest;
}

/* Each of `count` threads counts a run of the `frames` FFT frames, for one point of one lane. */
KERNEL(THREADS)
count_levels(GLOBAL const float *RESTRICT spectra, GLOBAL uint32_t *counts,
             GLOBAL const histogram_point *RESTRICT points, histogram_rule rule, uint32_t frames,
             uint32_t count)
{
    const uint32_t i = ITEM;
    if (i >= count)
        return;
    const uint32_t lane = i / rule.points % rule.lanes, first = i / rule.points / rule.lanes * COUNTED_RUN;
    spectra += (size_t)first * rule.lanes * rule.merged * rule.bins;
    count_point(counts, spectra, min(frames - first, (uint32_t)COUNTED_RUN), lane, points[i % rule.points],
                rule);
}

/* Moves `count` counts from `first` on to `out`, and leaves zeros. */
KERNEL(THREADS)
take_counts(GLOBAL uint32_t *RESTRICT counts, GLOBAL uint32_t *RESTRICT out, uint32_t first, uint32_t count)
{
    const uint32_t i = ITEM;
    if (i >= count)
        return;
    out[i] = counts[first + i];
    counts[first + i] = 0;
}
