/* The rules that turn samples into levels and levels into pixels. The CPU back end and the GPU kernels both
 * include this file, so they cannot disagree. */
#ifndef WF_KERNELS_LEVELS_H
#define WF_KERNELS_LEVELS_H

#ifndef __OPENCL_VERSION__ /* OpenCL is handed these files joined into one */
#include "butterfly.h"
#endif

#define FLOOR_DB (-200.0f) /* WF_FLOOR_DB, which kernels cannot include */

/* Frame positions are fixed-point sample counts with this many fractional bits. */
#define TICK_BITS 20

/* DC and Nyquist have no negative-frequency twin, so the doubling in the window's gain is taken back. */
#define EDGE_BIN_POWER 0.25f

/* False for NaN, for infinity and for values so large that a transform's power could be infinite. */
INLINE bool is_usable(float sample)
{
    return ABS(sample) < 1e15f;
}

INLINE float usable(float sample)
{
    return is_usable(sample) ? sample : 0.0f;
}

/* Mid (sign +1) or side (sign -1) of two channels. */
INLINE float mid_or_side(float left, float right, float sign)
{
    return 0.5f * (usable(left) + sign * usable(right));
}

/* A real frame of 2 M samples is transformed as M complex points. This turns bins k and M - k of that, given
 * exp(-i pi k / M), into the frame's bin k and the conjugate of its bin M - k. They come out doubled, which
 * the window's gain allows for. */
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

/* The powers of those two bins. */
INLINE float2 unpacked_powers(float2 z, float2 image, float2 twiddle)
{
    unpack(&z, &image, twiddle);
    return COMPLEX(power_of(z), power_of(image));
}

/* The same for bin M / 2, which is its own image. */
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

/* The bins behind one row of pixels: `count` of them from `first`. A row that holds no bin's centre has a
 * count of zero and lies `fraction` of the way from bin `first` to the next. */
typedef struct {
    uint32_t first;
    uint32_t count;
    float fraction;
} row_bins;

/* The two powers that a row lies between; for a row with bins of its own, their pool twice. */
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

/* A pixel from those powers, which `weight` turns from sums over frames into means. Interpolation is in
 * decibels, where a window's main lobe is close to a parabola; in power it would look like a block. */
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
