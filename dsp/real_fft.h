/* A real_fft is one transform of real samples, of any length, on the CPU. It is for one thread at a time. */
#ifndef WF_REAL_FFT_H
#define WF_REAL_FFT_H

#include "backend/cpu_transform.h"

typedef struct {
    size_t size;
    size_t bin_count;
    float *samples;
    float2 *bins;
    fftwf_plan forward, inverse; /* The second is made when it is first needed. */
} real_fft;

/* The transform must be closed even after a failure. */
wf_status wf_real_fft_open(real_fft *fft, size_t size);

void wf_real_fft_forward(real_fft *fft);

/* The samples come out `size` times too large, and the bins are overwritten. */
void wf_real_fft_inverse(real_fft *fft);

/* This accepts a transform that is all zeros. */
void wf_real_fft_close(real_fft *fft);

#endif
