/* The CPU's inner loops around FFTW, each compiled for every vector width. No two arrays overlap. */
#ifndef WF_CPU_LOOPS_H
#define WF_CPU_LOOPS_H

#include "backend.h"

/* Samples `from` up to `to` of one of the recipe's signals. */
void wf_cpu_gather(float *out, const stft_params *params, uint32_t signal, const wf_audio *audio,
                   int64_t from, int64_t to);

/* Windows `frames` frames, the first `start` ticks into `samples` and the others `hop` ticks apart. */
void wf_cpu_window(float *restrict out, const float *restrict samples, const float *restrict window,
                   size_t size, int64_t start, int64_t hop, size_t frames);

/* The mirror images of the first half of the points. Compilers vectorise a backward copy of whole points, but
 * not backward arithmetic on their parts. */
INLINE void mirror_points(float2 *restrict images, const float2 *restrict packed, size_t points)
{
    images[0] = packed[0];
    for (size_t k = 1; k < points / 2; k++)
        memcpy(&images[k], &packed[points - k], sizeof *images);
}

/* points + 1 powers for each of `frames` packed transforms. `spare` holds points / 2. */
void wf_cpu_powers(float *restrict powers, const float2 *restrict packed, const float2 *restrict twiddles,
                   float2 *restrict spare, size_t points, size_t frames);

void wf_cpu_decibels(float *restrict levels, const float *restrict powers, size_t count);

void wf_cpu_pool(float *restrict pools, const float *restrict powers, size_t count, bool mean);

/* One lane of a column. With `merge`, the louder of it and what `pixels` holds. */
void wf_cpu_rows(float *restrict pixels, const float *restrict spectrum, const stft_params *params,
                 float weight, bool merge);

#endif
