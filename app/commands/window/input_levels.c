#include "input_levels.h"

void input_levels_reset(input_levels *levels)
{
    for (size_t channel = 0; channel < WF_MAX_CHANNELS; channel++) {
        levels->meters[channel] = SILENT_METER;
        levels->whole_file[channel] = (wf_meter){0};
    }
}

void input_levels_clear_clipping(input_levels *levels)
{
    for (size_t channel = 0; channel < WF_MAX_CHANNELS; channel++)
        levels->meters[channel].has_clipped = false;
}

void input_levels_absorb(input_levels *levels, const input_report *in, const wf_meter *heard, double now)
{
    const input_format *format = &in->store.format;
    const bool has_stopped = format->stream && !in->is_over && (in->state != INPUT_RUNNING || in->is_lost);
    for (uint32_t channel = 0; channel < format->channels; channel++) {
        level_meter *meter = &levels->meters[channel];
        const wf_meter *latest = &heard[channel];
        if (has_stopped)
            *meter = SILENT_METER;
        if (latest->samples == 0)
            continue;
        if (format->stream) {
            level_meter_advance(meter, latest, (float)latest->samples / (float)format->rate);
        } else {
            wf_meter_merge(&levels->whole_file[channel], latest);
            *meter = SILENT_METER;
            level_meter_advance(meter, &levels->whole_file[channel], 0);
        }
        if (latest->peak > 0)
            levels->heard_s = now;
        if (latest->clipped > 0)
            levels->clipped_s = now;
    }
}
