/* gcc exports a VECTORISED function whatever its visibility, so each is static and has a plain wrapper. */
#include "cpu_loops.h"

INLINE void pick(float *restrict out, const float *restrict frames, size_t count, size_t channels, float sign)
{
    if (sign != 0.0f)
        for (size_t i = 0; i < count; i++)
            out[i] = mid_or_side(frames[i * channels], frames[i * channels + 1], sign);
    else
        for (size_t i = 0; i < count; i++)
            out[i] = usable(frames[i * channels]);
}

VECTORISED static void gather(float *out, const stft_params *params, uint32_t signal, const wf_audio *audio,
                              int64_t from, int64_t to)
{
    const int64_t first = CLAMP(audio->first, from, to), end = CLAMP(audio->end, first, to);
    memset(out, 0, (size_t)(first - from) * sizeof *out);
    memset(out + (end - from), 0, (size_t)(to - end) * sizeof *out);
    for (int64_t at = first; at < end;) {
        int64_t run = end - at;
        const float *frames = wf_audio_run(audio, at, &run) + params->first_channel + signal;
        /* Only a constant stride vectorises. */
        if (audio->channels == 1)
            pick(out + (at - from), frames, (size_t)run, 1, 0.0f);
        else if (audio->channels == 2)
            pick(out + (at - from), frames, (size_t)run, 2, params->sign);
        else
            pick(out + (at - from), frames, (size_t)run, audio->channels, params->sign);
        at += run;
    }
}

void wf_cpu_gather(float *out, const stft_params *params, uint32_t signal, const wf_audio *audio,
                   int64_t from, int64_t to)
{
    gather(out, params, signal, audio, from, to);
}

VECTORISED static void window_frames(float *restrict out, const float *restrict samples,
                                     const float *restrict window, size_t size, int64_t start, int64_t hop,
                                     size_t frames)
{
    for (size_t f = 0; f < frames; f++, out += size, start += hop) {
        const float *frame = samples + (start >> TICK_BITS);
        /* The bound tells the compiler that no vector is partial. */
        for (size_t i = 0; i < size / WF_MIN_FFT * WF_MIN_FFT; i++)
            out[i] = frame[i] * window[i];
    }
}

void wf_cpu_window(float *restrict out, const float *restrict samples, const float *restrict window,
                   size_t size, int64_t start, int64_t hop, size_t frames)
{
    window_frames(out, samples, window, size, start, hop, frames);
}

INLINE void frame_powers(float *restrict powers, const float2 *restrict packed,
                         const float2 *restrict twiddles, float2 *restrict images, size_t points)
{
    mirror_points(images, packed, points);
    float *restrict last = powers + points;
    for (size_t k = 0; k < points / 2; k++) {
        const float2 power = unpacked_powers(packed[k], images[k], twiddles[k]);
        powers[k] = power.x;
        *(last - k) = power.y;
    }
    powers[0] *= EDGE_BIN_POWER;
    *last *= EDGE_BIN_POWER;
    powers[points / 2] = middle_power(packed[points / 2]);
}

VECTORISED static void find_powers(float *restrict powers, const float2 *restrict packed,
                                   const float2 *restrict twiddles, float2 *restrict spare, size_t points,
                                   size_t frames)
{
    for (size_t f = 0; f < frames; f++, powers += points + 1, packed += points) {
        /* Loops shorter than a vector need a constant length. */
        if (points == 8)
            frame_powers(powers, packed, twiddles, spare, 8);
        else if (points == 16)
            frame_powers(powers, packed, twiddles, spare, 16);
        else
            frame_powers(powers, packed, twiddles, spare, points);
    }
}

void wf_cpu_powers(float *restrict powers, const float2 *restrict packed, const float2 *restrict twiddles,
                   float2 *restrict spare, size_t points, size_t frames)
{
    find_powers(powers, packed, twiddles, spare, points, frames);
}

VECTORISED static void convert_to_decibels(float *restrict levels, const float *restrict powers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        levels[i] = decibels(powers[i]);
}

void wf_cpu_decibels(float *restrict levels, const float *restrict powers, size_t count)
{
    convert_to_decibels(levels, powers, count);
}

VECTORISED static void pool_powers(float *restrict pools, const float *restrict powers, size_t count,
                                   bool mean)
{
    for (size_t i = 0; i < count; i++)
        pools[i] = pooled(pools[i], powers[i], mean);
}

void wf_cpu_pool(float *restrict pools, const float *restrict powers, size_t count, bool mean)
{
    pool_powers(pools, powers, count, mean);
}

VECTORISED static void write_row_levels(float *restrict pixels, const float *restrict spectrum,
                                        const stft_params *params, float weight, bool merge)
{
    enum { BLOCK = 256 };
    for (uint32_t first = 0; first < params->height; first += BLOCK, pixels += BLOCK) {
        const row_bins *rows = params->rows + first;
        const uint32_t count = MIN(params->height - first, BLOCK);
        float below[BLOCK], above[BLOCK], fractions[BLOCK];
        for (size_t i = 0; i < count; i++) {
            const float2 powers = row_powers(spectrum, rows[i], params->mean);
            below[i] = powers.x;
            above[i] = powers.y;
            fractions[i] = rows[i].fraction;
        }
        for (size_t i = 0; i < count && !merge; i++)
            pixels[i] = FLOOR_DB;
        for (size_t i = 0; i < count; i++) {
            const float level = row_level(COMPLEX(below[i], above[i]), fractions[i], weight);
            pixels[i] = LARGER(pixels[i], level);
        }
    }
}

VECTORISED static void keep_larger(float *restrict pixels, const float *restrict powers, size_t count,
                                   float weight, bool merge)
{
    for (size_t i = 0; i < count; i++)
        pixels[i] = LARGER(merge ? pixels[i] : 0, weight * powers[i]);
}

void wf_cpu_rows(float *restrict pixels, const float *restrict spectrum, const stft_params *params,
                 float weight, bool merge)
{
    if (params->in_db) {
        write_row_levels(pixels, spectrum, params, weight, merge);
    } else if (params->rows_are_bins) {
        keep_larger(pixels, spectrum, params->height, weight, merge);
    } else {
        for (size_t i = 0; i < params->height; i++) {
            const row_bins row = params->rows[i];
            const float power = row_power(row_powers(spectrum, row, params->mean), row.fraction, weight);
            pixels[i] = merge ? LARGER(pixels[i], power) : power;
        }
    }
}
