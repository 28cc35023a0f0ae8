/* These plans transform batches of complex points. The forward transform is unscaled, with the exponent -2 pi
 * i k n / size. The inverse divides by the size. */
#ifndef WAVEFALL_FFT_H
#define WAVEFALL_FFT_H

#include <stddef.h>

#include <wavefall/engine.h>

typedef struct {
    float re, im;
} wf_complex;

typedef enum { WF_FORWARD, WF_INVERSE } wf_direction;

typedef struct wf_fft wf_fft;

/* Makes a plan, which must not outlive its engine. `size` is a power of two from 2 to 1048576. */
WF_API wf_status wf_fft_create(wf_engine *engine, uint32_t size, wf_fft **fft);

/* Transforms `count` consecutive runs of `size` points. The arrays need no alignment and must not overlap. It
 * allocates nothing. */
WF_API wf_status wf_fft_run(wf_fft *fft, wf_direction direction, const wf_complex *in, wf_complex *out,
                            size_t count);

/* This accepts NULL. */
WF_API void wf_fft_destroy(wf_fft *fft);

#endif
