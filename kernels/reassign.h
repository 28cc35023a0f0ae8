/* These rules say where a bin's energy belongs, for the CPU and the GPU alike. An FFT frame is transformed
 * under three windows: the plain one, its slope, which tells the instantaneous frequency, and its product
 * with time, which tells the group delay. Every "frame" in this file is an FFT frame. */
#ifndef WF_KERNELS_REASSIGN_H
#define WF_KERNELS_REASSIGN_H

#ifndef __OPENCL_VERSION__
#include "levels.h"
#endif

/* The slope is scaled to give bins, and the ramp to give shares of the window's length. */
enum { PLAIN, SLOPED, RAMPED, WINDOWS };

/* A frequency u bins above `origin` is on row gain log2(1 + bend u) if `logarithmic`, else on gain u / (1 +
 * bend u). */
typedef struct {
    float origin, bend, gain;
    uint32_t logarithmic;
    uint32_t rows;
    float weight; /* This makes the bins of a tone sum to its power. */

    float frames_per_window;
    float lag_per_sample; /* This is in frames, or zero where they are less than a sample apart. */
    float limit;          /* Energy that would move more frames than this is dropped. */
    int32_t reach;        /* After rounding, no energy moves more frames than this. */
} reassignment;

/* A destination is a deposit before it is rounded. It may lie off the axis, and beyond the limit. */
typedef struct {
    float step;
    float row;
    float power; /* This is zero if the bin is too faint to have a phase. */
} destination;

typedef struct {
    int32_t step; /* The energy moves this many frames. */
    int32_t row;
    float power; /* This is zero if the energy is dropped. */
} deposit;

/* Returns how many frames after its place on the grid the middle of a frame's centre sample lies. */
INLINE float frame_lag(uint64_t start_tick, reassignment r)
{
    return (0.5f - (float)(uint32_t)(start_tick % (1u << TICK_BITS)) / (1u << TICK_BITS)) * r.lag_per_sample;
}

/* DC and Nyquist are `edge` bins. */
INLINE destination locate(float2 plain, float2 sloped, float2 ramped, float bin, bool edge, reassignment r)
{
    const float power = power_of(plain), inverse = 1.0f / LARGER(power, 1e-30f);
    const float u = bin - r.origin - (sloped.y * plain.x - sloped.x * plain.y) * inverse;
    /* The lower bound keeps the row negative and finite far below the axis. */
    const float bent = LARGER(FMA(r.bend, u, 1.0f), 0.5f), logarithm = LOG2(bent), ratio = u / bent;

    destination to;
    to.step = (ramped.x * plain.x + ramped.y * plain.y) * inverse * r.frames_per_window;
    to.row = r.gain * (r.logarithmic ? logarithm : ratio);
    const float edge_share = edge ? 0.5f : 1.0f;
    to.power = power > 1e-22f ? power * r.weight * edge_share : 0.0f;
    return to;
}

INLINE bool is_on_axis(float row, reassignment r)
{
    return (row >= 0.0f) & (row < (float)r.rows);
}

INLINE deposit reassign(float2 plain, float2 sloped, float2 ramped, float bin, bool edge, float lag,
                        reassignment r)
{
    const destination to = locate(plain, sloped, ramped, bin, edge, r);
    const float step = lag + to.step, reach = (float)r.reach;
    const bool lands = is_on_axis(to.row, r) & (ABS(step) <= r.limit);

    /* These are selections and not branches, so that the CPU's loop over the bins vectorises. */
    deposit d;
    d.step = (int32_t)(lands ? -LARGER(-LARGER(step, -reach), -reach) + reach + 0.5f : reach) - r.reach;
    d.row = (int32_t)(lands ? to.row : 0.0f);
    d.power = lands ? to.power : 0.0f;
    return d;
}

#endif
