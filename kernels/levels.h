/* These rules turn samples into levels and levels into pixels. The CPU back end and the GPU kernels both
 * include this file, so they cannot disagree. */
#ifndef WF_KERNELS_LEVELS_H
#define WF_KERNELS_LEVELS_H

#ifndef __OPENCL_VERSION__ /* OpenCL is handed these files joined into one. */
#include "butterfly.h"
#endif

#define FLOOR_DB (-200.0f) /* This is WF_FLOOR_DB, whose header kernels cannot include. */

/* The positions of FFT frames are in ticks: sample counts with this many fractional bits. */
#define TICK_BITS 20

/* DC and Nyquist have no negative-frequency twin, so the doubling in the window's gain is taken back. */
#define EDGE_BIN_POWER 0.25f

/* Returns false for NaN, for infinity and for values so large that a transform's power could be infinite. */
INLINE bool is_usable(float sample)
{
    return ABS(sample) < 1e15f;
}

INLINE float usable(float sample)
{
    return is_usable(sample) ? sample : 0.0f;
}

/* Returns the mid (sign +1) or the side (sign -1) of two channels. */
INLINE float mid_or_side(float left, float right, float sign)
{
    return 0.5f * (usable(left) + sign * usable(right));
}

/* An FFT frame of 2 M real samples is transformed as M complex points. Given exp(-i pi k / M), this turns
 * bins k and M - k of that into the real spectrum's bin k and the conjugate of its bin M - k. They come out
 * doubled, which the window's gain allows for. */
INLINE void unpack(float2 *z, float2 *image, float2 twiddle)
{
    const float2 even = COMPLEX(z->x + image->x, z->y - image->y);
    *image = COMPLEX(z->y + image->y, image->x - z->x);
    *z = even;
    butterfly(z, image, twiddle);
}

INLINE float power_of(float2 z)
{
    return z.x * z.x + z.y * z.y;
}

/* Returns the powers of those two bins. */
INLINE float2 unpacked_powers(float2 z, float2 image, float2 twiddle)
{
    unpack(&z, &image, twiddle);
    return COMPLEX(power_of(z), power_of(image));
}

/* Returns the power of bin M / 2, which is its own image. */
INLINE float middle_power(float2 z)
{
    return 4.0f * power_of(z);
}

INLINE float decibels(float power)
{
    const float level = 3.01029996f * LOG2(power);
    return LARGER(level, FLOOR_DB);
}

/* This is the inverse of decibels(), but the floor becomes zero. */
INLINE float linear_power(float level)
{
    return level > FLOOR_DB ? EXP2(0.332192809f * level) : 0.0f;
}

/* Adds one power to a pool that started at zero. A mean is a sum until it is weighted at the end. */
INLINE float pooled(float pool, float power, bool mean)
{
    return mean ? pool + power : LARGER(pool, power);
}

/* A row of pixels shows `count` bins from `first` on. A row that holds no bin's centre has a count of zero,
 * and lies `fraction` of the way from bin `first` to the next. */
typedef struct {
    uint32_t first;
    uint32_t count;
    float fraction;
} row_bins;

/* Returns the two powers that a row lies between. For a row with bins of its own, both are the pool of those
 * bins. */
INLINE float2 row_powers(GLOBAL const float *spectrum, row_bins row, bool mean)
{
    GLOBAL const float *bins = spectrum + row.first;
    if (row.count == 0)
        return COMPLEX(bins[0], bins[1]);
    float pool = bins[0];
    for (uint32_t i = 1; i < row.count; i++)
        pool = pooled(pool, bins[i], mean);
    if (mean)
        pool /= (float)row.count;
    return COMPLEX(pool, pool);
}

/* Returns a pixel in decibels from those powers, which `weight` turns from sums over FFT frames into means.
 * Interpolation is in decibels, where a window's main lobe is close to a parabola; in power it would look
 * like a block. */
INLINE float row_level(float2 powers, float fraction, float weight)
{
    const float below = decibels(weight * powers.x);
    return below + fraction * (decibels(weight * powers.y) - below);
}

/* Returns the same pixel as power. Only a row that lies between two bins goes through decibels. */
INLINE float row_power(float2 powers, float fraction, float weight)
{
    if (fraction == 0.0f)
        return weight * powers.x;
    return linear_power(row_level(powers, fraction, weight));
}

#endif
