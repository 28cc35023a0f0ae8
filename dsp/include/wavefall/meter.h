/* Peak and RMS level. */
#ifndef WAVEFALL_METER_H
#define WAVEFALL_METER_H

#include <stddef.h>
#include <stdint.h>

/* What one channel has carried since this was zeroed. */
typedef struct {
    float peak;
    double energy; /* the sum of squares */
    uint64_t samples;
    uint64_t clipped; /* samples at 16-bit full scale or beyond */
} wf_meter;

/* The largest magnitude that is finite. */
float wf_peak(const float *samples, size_t count);

/* Adds interleaved audio to one meter a channel. */
void wf_meter_add(wf_meter *meters, uint32_t channels, const float *samples, size_t frames);

void wf_meter_merge(wf_meter *meter, const wf_meter *more);

/* Both read 0 for a full-scale sine and -200 for silence. */
float wf_meter_peak_db(const wf_meter *meter);
float wf_meter_rms_db(const wf_meter *meter);

#endif
