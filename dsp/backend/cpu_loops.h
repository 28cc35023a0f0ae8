/* These are the CPU's inner loops around FFTW. Each is compiled for every vector width, and no two of its
 * arrays may overlap. */
#ifndef WF_CPU_LOOPS_H
#define WF_CPU_LOOPS_H

#include "backend.h"

/* Writes samples `from` up to `to` of one of the plan's signals. */
void wf_cpu_gather(float *out, const stft_params *params, uint32_t signal, const wf_audio *audio,
                   int64_t from, int64_t to);

/* Windows `frames` FFT frames. The first starts `start` ticks into `samples`, and the others follow `hop`
 * ticks apart. */
void wf_cpu_window(float *restrict out, const float *restrict samples, const float *restrict window,
                   size_t size, int64_t start, int64_t hop, size_t frames);

/* Writes the mirror images of the first half of the points. Compilers vectorise a backward copy of whole
 * points, but not backward arithmetic on their parts. */
INLINE void mirror_points(float2 *restrict images, const float2 *restrict packed, size_t points)
{
    images[0] = packed[0];
    for (size_t k = 1; k < points / 2; k++)
        memcpy(&images[k], &packed[points - k], sizeof *images);
}

/* Writes points + 1 powers for each of `frames` packed transforms. `spare` has room for points / 2. */
void wf_cpu_powers(float *restrict powers, const float2 *restrict packed, const float2 *restrict twiddles,
                   float2 *restrict spare, size_t points, size_t frames);

void wf_cpu_decibels(float *restrict levels, const float *restrict powers, size_t count);

void wf_cpu_pool(float *restrict pools, const float *restrict powers, size_t count, bool mean);

/* Writes one lane of a column in the plan's unit. With `merge`, each pixel keeps its level if that is
 * louder. */
void wf_cpu_rows(float *restrict pixels, const float *restrict spectrum, const stft_params *params,
                 float weight, bool merge);

#endif
