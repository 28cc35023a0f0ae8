/* Meters give the peak and RMS level of a channel. These functions are safe from any thread. */
#ifndef WAVEFALL_METER_H
#define WAVEFALL_METER_H

#include <stddef.h>
#include <stdint.h>

#include <wavefall/api.h>

/* A meter holds what one channel has carried since the meter was set to all zeros. */
typedef struct {
    float peak;    /* This is the largest magnitude. */
    double energy; /* This is the sum of the squared samples. */
    uint64_t samples;
    uint64_t clipped; /* This many samples were at 16-bit full scale or beyond. */
} wf_meter;

/* Returns the largest magnitude that is finite, or zero if there is none. */
WF_API float wf_peak(const float *samples, size_t count);

/* Adds interleaved audio to an array of meters, which has one for each channel. */
WF_API void wf_meter_add(wf_meter *meters, uint32_t channels, const float *samples, size_t frames);

/* Adds what `more` has carried to `meter`. */
WF_API void wf_meter_merge(wf_meter *meter, const wf_meter *more);

/* Both of these read 0 dB for a full-scale sine, and -200 dB for silence or an empty meter. */
WF_API float wf_meter_peak_db(const wf_meter *meter);
WF_API float wf_meter_rms_db(const wf_meter *meter);

#endif
