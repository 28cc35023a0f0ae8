/* These two transforms are compiled once for each shape. One is complex to complex. The other turns samples
 * into levels, with the window, the FFT and decibels in one kernel. A size that takes two launches runs the
 * same kernel in two shapes. */
#ifndef __OPENCL_VERSION__
#include "levels.h"
#include "passes.h"
#endif

#define BINS (SIZE + 1)

/* A few threads on an FFT frame would store short runs, so their levels go through local memory. */
#define STAGED (WHOLE && LANES < 16)
#define STAGE_PITCH (SIZE + LANES)

INLINE void load_points(float2 *v, GLOBAL const float2 *points, bool mirrored)
{
    points += first_input(mirrored);
    UNROLL
    for (uint32_t i = 0; i < POINTS; i++)
        v[i] = points[input_step(i)];
}

INLINE void store_points(GLOBAL float2 *points, const float2 *v, float2 gain)
{
    UNROLL
    for (uint32_t i = 0; i < POINTS; i++) {
        GLOBAL float2 *first = points + first_output(i / LAST_RADIX, false);
        first[i % LAST_RADIX * OUTPUT_STEP] = COMPLEX(v[i].x * gain.x, v[i].y * gain.y);
    }
}

/* Does `count` transforms of SIZE points. The inverse is the conjugate of the forward transform of the
 * conjugate. */
KERNEL(THREADS)
transform_points(GLOBAL const float2 *RESTRICT in, GLOBAL float2 *RESTRICT out,
                 GLOBAL const float2 *RESTRICT twiddles, uint32_t count, uint32_t inverse)
{
    LOCAL_ARRAY(cells, LOCAL_POINTS);
    const uint32_t number = transform_number();
    float2 v[POINTS];
    load_points(v, in + (size_t)min(number, count - 1) * SIZE, false);
    if (IS_FIRST && inverse) {
        UNROLL
        for (uint32_t i = 0; i < POINTS; i++)
            v[i].y = -v[i].y;
    }
    run_passes(v, cells, false, twiddles);
    const float2 gain = IS_LAST && inverse ? COMPLEX(1.0f / SIZE, -1.0f / SIZE) : COMPLEX(1.0f, 1.0f);
    if (number < count)
        store_points(out + (size_t)number * SIZE, v, gain);
}

#if SIZE >= 8

/* Even samples become real parts and odd samples imaginary parts. */
INLINE void load_frame(float2 *v, GLOBAL const float *frame, GLOBAL const float2 *window, bool aligned)
{
    if (aligned) {
        load_points(v, (GLOBAL const float2 *)frame, false);
    } else {
        frame += 2 * first_input(false);
        UNROLL
        for (uint32_t i = 0; i < POINTS; i++)
            v[i] = COMPLEX(frame[2 * input_step(i)], frame[2 * input_step(i) + 1]);
    }
    float2 w[POINTS];
    load_points(w, window, false);
    UNROLL
    for (uint32_t i = 0; i < POINTS; i++)
        v[i] = COMPLEX(v[i].x * w[i].x, v[i].y * w[i].y);
}

#if STAGED
#define SPECTRUM LOCAL float *
#else
#define SPECTRUM GLOBAL float *
#endif

/* Butterflies n and n ^ 1 hold each other's mirror images, in reverse order. The exception is the one thread
 * that holds bin 0: there each of the first two butterflies is its own image. */
INLINE void store_spectrum(SPECTRUM spectrum, const float2 *v, GLOBAL const float2 *twiddles, bool in_db)
{
    const bool holds_dc = first_output(0, true) == 0;
    UNROLL
    for (uint32_t n = 0; n < POINTS / LAST_RADIX; n++) {
        const uint32_t bin = first_output(n, true);
        const float2 base = (twiddles + bin)[SIZE];
        const float2 *own = v + n * LAST_RADIX;
        const float2 *other = v + (n ^ 1) * LAST_RADIX;
        UNROLL
        for (uint32_t q = 0; q < LAST_RADIX / 2; q++) {
            const float2 own_image = own[(LAST_RADIX - q - n % 2) % LAST_RADIX];
            const float2 other_image = other[LAST_RADIX - 1 - q];
            const float2 image = n < 2 && holds_dc ? own_image : other_image;
            float2 power = unpacked_powers(own[q], image, rotated(base, q, LAST_RADIX));
            if (n == 0 && q == 0 && holds_dc)
                power = COMPLEX(power.x * EDGE_BIN_POWER, power.y * EDGE_BIN_POWER);
            if (in_db)
                power = COMPLEX(decibels(power.x), decibels(power.y));
            (spectrum + bin)[q * OUTPUT_STEP] = power.x;
            (spectrum - bin)[SIZE - q * OUTPUT_STEP] = power.y;
        }
    }
    if (holds_dc) {
        const float power = middle_power(v[LAST_RADIX / 2]);
        spectrum[SIZE / 2] = in_db ? decibels(power) : power;
    }
}

/* Writes `count` spectra of BINS levels, in decibels or as power. Spectrum t is FFT frame t / signals of
 * signal t % signals. The signals lie an even `pitch` apart, and FFT frame f starts `start + f * hop` ticks
 * into each. Between two launches, `out` and then `in` hold SIZE complex points for each FFT frame. */
KERNEL(THREADS)
transform_frames(GLOBAL const float *RESTRICT in, GLOBAL float *RESTRICT out,
                 GLOBAL const float2 *RESTRICT twiddles, GLOBAL const float2 *RESTRICT window, uint64_t start,
                 uint64_t hop, uint32_t signals, uint32_t pitch, uint32_t count, uint32_t in_db)
{
    LOCAL_ARRAY(cells, LOCAL_POINTS);
    const uint32_t number = min(transform_number(), count - 1);
    float2 v[POINTS];
    if (IS_FIRST) {
        const size_t offset =
            (size_t)(number % signals) * pitch + ((start + number / signals * hop) >> TICK_BITS);
        load_frame(v, in + offset, window, (start | hop) % (2u << TICK_BITS) == 0);
    } else {
        load_points(v, (GLOBAL const float2 *)in + (size_t)number * SIZE, true);
    }
    run_passes(v, cells, IS_LAST, twiddles);

#if !IS_LAST
    store_points((GLOBAL float2 *)out + (size_t)number * SIZE, v, COMPLEX(1.0f, 1.0f));
#elif STAGED
    LOCAL float *spectra = (LOCAL float *)cells;
    BARRIER();
    store_spectrum(spectra + THREAD / LANES * STAGE_PITCH, v, twiddles, in_db);
    BARRIER();
    const uint32_t levels = min(count - GROUP * COLUMNS, (uint32_t)COLUMNS) * BINS;
    out += (size_t)GROUP * (COLUMNS * BINS) + THREAD;
    UNROLL
    for (uint32_t i = 0; i < COLUMNS * BINS; i += THREADS)
        if (i + THREAD < levels)
            out[i] = spectra[i + THREAD + (i + THREAD) / BINS * (STAGE_PITCH - BINS)];
#else
    if (transform_number() < count)
        store_spectrum(out + (size_t)number * BINS, v, twiddles, in_db);
#endif
}

#endif
