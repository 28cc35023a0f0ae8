/* These are causal filters with a finite impulse response. */
#ifndef WF_FIR_H
#define WF_FIR_H

#include "real_fft.h"

enum { SHORT_FIR_TAPS = 16 };

/* out[i] is the sum of in[i + tap] * taps[tap], so `in` starts with SHORT_FIR_TAPS - 1 earlier samples and
 * the last tap is for the newest. */
void wf_short_fir(float *restrict out, const float *restrict in, const float *restrict taps, size_t count);

/* This returns the gain that a filter should have. `frequency` is in cycles a sample, from 0 to 0.5. */
typedef double gain_db_function(const void *context, double frequency);

/* Writes the start of the impulse response that has this gain and the least delay. */
wf_status wf_design_minimum_phase(gain_db_function *gain_db, const void *context, size_t tap_count,
                                  float *taps);

/* A long filter runs by overlap-save, without any delay. One that is all zeros is closed. */
typedef struct {
    size_t tap_count;
    real_fft fft;
    float2 *response;
    float *past; /* These are the last `tap_count` samples that came in. */
} long_fir;

/* `tap_count` is a power of two. The filter must be closed even after a failure. */
wf_status wf_long_fir_open(long_fir *fir, gain_db_function *gain_db, const void *context, size_t tap_count);

/* Filters in place. A closed filter leaves the samples as they are. */
void wf_long_fir_run(long_fir *fir, float *samples, size_t count);

/* Puts the filter at rest. */
void wf_long_fir_reset(long_fir *fir);

void wf_long_fir_close(long_fir *fir);

#endif
