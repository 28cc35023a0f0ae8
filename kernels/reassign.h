/* Where a bin's energy belongs, for the CPU and the GPU alike. A frame is transformed under three windows:
 * the plain one, its slope, which tells the instantaneous frequency, and its product with time, which tells
 * the group delay. */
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
    float weight; /* makes the bins of a tone sum to its power */

    float frames_per_window;
    float lag_per_sample; /* in frames; zero where frames are less than a sample apart */
    float limit;          /* energy that would move more frames than this is dropped */
    int32_t reach;        /* and none moves further than this */
} reassignment;

typedef struct {
    int32_t step; /* frames from the one that it came from */
    int32_t row;
    float power; /* zero if it goes nowhere */
} deposit;

/* How many frames after its place on the grid the middle of a frame's centre sample lies. */
INLINE float frame_lag(uint64_t start_tick, reassignment r)
{
    return (0.5f - (float)(uint32_t)(start_tick % (1u << TICK_BITS)) / (1u << TICK_BITS)) * r.lag_per_sample;
}

/* DC and Nyquist are `edge` bins. */
INLINE deposit reassign(float2 plain, float2 sloped, float2 ramped, float bin, bool edge, float lag,
                        reassignment r)
{
    const float power = power_of(plain), inverse = 1.0f / LARGER(power, 1e-30f);
    const float u = bin - r.origin - (sloped.y * plain.x - sloped.x * plain.y) * inverse;
    const float step = lag + (ramped.x * plain.x + ramped.y * plain.y) * inverse * r.frames_per_window;
    const float bent = FMA(r.bend, LARGER(u, 0.0f), 1.0f), logarithm = LOG2(bent), ratio = u / bent;
    const float row = r.gain * (r.logarithmic ? logarithm : ratio), reach = (float)r.reach;
    const bool lands = (power > 1e-22f) & (u >= 0.0f) & (row < (float)r.rows) & (ABS(step) <= r.limit);

    deposit d;
    d.step = (int32_t)(lands ? -LARGER(-LARGER(step, -reach), -reach) + reach + 0.5f : reach) - r.reach;
    d.row = (int32_t)(lands ? row : 0.0f);
    d.power = lands ? power * r.weight * (edge ? 0.5f : 1.0f) : 0.0f;
    return d;
}

#endif
