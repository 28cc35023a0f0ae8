#include <wavefall/meter.h>

#include "common.h"
#include "levels.h"

#define FULL_SCALE (32767.0f / 32768.0f)

/* Magnitudes are in the same order as their bits, and compilers vectorise the largest of integers. */
VECTORISED float wf_peak(const float *samples, size_t count)
{
    const int32_t infinity = 0x7f800000;
    int32_t most = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &samples[i], sizeof bits);
        bits &= INT32_MAX;
        bits &= -(bits < infinity);
        most = MAX(most, bits);
    }
    float magnitude;
    memcpy(&magnitude, &most, sizeof magnitude);
    return magnitude;
}

void wf_meter_add(wf_meter *meters, uint32_t channels, const float *samples, size_t frames)
{
    for (uint32_t c = 0; c < channels; c++) {
        wf_meter meter = meters[c];
        for (size_t i = 0; i < frames; i++) {
            const float size = fabsf(usable(samples[i * channels + c]));
            meter.peak = LARGER(meter.peak, size);
            meter.energy += (double)size * (double)size;
            meter.clipped += size >= FULL_SCALE;
        }
        meter.samples += frames;
        meters[c] = meter;
    }
}

void wf_meter_merge(wf_meter *meter, const wf_meter *more)
{
    *meter = (wf_meter){LARGER(meter->peak, more->peak), meter->energy + more->energy,
                        meter->samples + more->samples, meter->clipped + more->clipped};
}

float wf_meter_peak_db(const wf_meter *meter)
{
    return decibels(meter->peak * meter->peak);
}

float wf_meter_rms_db(const wf_meter *meter)
{
    return meter->samples ? decibels((float)(2.0 * meter->energy / (double)meter->samples)) : FLOOR_DB;
}
