#include <wavefall/meter.h>

#include "arguments.h"
#include "levels.h"

#define FULL_SCALE (32767.0f / 32768.0f)

/* Magnitudes are in the same order as their bits, and compilers can vectorise a maximum of integers. */
VECTORISED static float largest_magnitude(const float *samples, size_t count)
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

float wf_peak(const float *samples, size_t count)
{
    if (!samples && count > 0)
        return NAN;
    return largest_magnitude(samples, count);
}

void wf_meter_add(wf_meter *meters, uint32_t channels, const float *samples, size_t frames)
{
    if (!meters || !samples || !is_valid_channel_count(channels))
        return;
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
    if (!meter || !more)
        return;
    meter->peak = LARGER(meter->peak, more->peak);
    meter->energy += more->energy;
    meter->samples += more->samples;
    meter->clipped += more->clipped;
}

float wf_meter_peak_db(const wf_meter *meter)
{
    if (!meter)
        return NAN;
    return decibels(meter->peak * meter->peak);
}

float wf_meter_rms_db(const wf_meter *meter)
{
    if (!meter)
        return NAN;
    if (meter->samples == 0)
        return FLOOR_DB;
    return decibels((float)(2.0 * meter->energy / (double)meter->samples));
}
