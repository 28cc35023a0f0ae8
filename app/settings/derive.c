#include "derive.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "automatic.h"
#include "column_analyser.h"
#include "presets.h"

static input_kind input_kind_for(const settings *s, const char *file)
{
    if (file)
        return INPUT_FILE;
    const bool has_signal = *setting_text(s, SETTING(signal));
    return has_signal && !s->device ? INPUT_SIGNAL : INPUT_DEVICE;
}

input_spec input_spec_for(const settings *s, const char *file)
{
    input_spec spec = {
        .kind = input_kind_for(s, file),
        .raw = s->raw,
        .track = s->track,
        .signal = s->signal,
        .rate = s->rate,
        .channels = s->channels,
        .from_s = fmax(s->time.low, 0),
        .to_s = fmax(s->time.high, 0),
        .lead_s = WF_PRIMING_S,
        .duration_s = s->duration_s,
    };
    input_spec_widen(&spec, s);
    if (file)
        snprintf(spec.path, sizeof spec.path, "%s", file);
    if (s->device)
        spec.device = device_identity_of(s->device, "");
    return spec;
}

void input_spec_widen(input_spec *spec, const settings *s)
{
    /* The rate is not known yet, and the highest reaches furthest. */
    const wf_stft_spec widest = {
        .size = largest_fft_for(s), .channels = 1, .rate = MAX_RATE, .mode = s->mode};
    const int64_t margin = column_reach(&widest, s->pitch) / 2;
    const uint32_t channels = wf_mix_fewest_channels(s->mix);
    spec->margin = MAX(spec->margin, margin);
    spec->window_frames = MAX(spec->window_frames, s->fft.size);
    spec->fewest_channels = MAX(spec->fewest_channels, channels);
    spec->wants_ultrasound |= s->preset == PRESET_ULTRASOUND;
}

uint32_t hop_for(const settings *s)
{
    if (s->hop > 0)
        return s->hop;
    return (uint32_t)fmax(round(s->fft.size * (1 - s->overlap / 100)), 1);
}

wf_axis frequency_axis_for(const settings *s, uint32_t rate)
{
    wf_axis axis = {
        .scale = s->scale, .low_hz = fmax(s->freq.low, 0), .high_hz = fmin(s->freq.high, rate / 2.0)};
    if (s->scale == WF_SCALE_LOG && axis.low_hz == 0)
        axis.low_hz = axis.high_hz > 2 * LOWEST_LOG_HZ ? LOWEST_LOG_HZ : axis.high_hz / 100;
    return axis;
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

bool settings_suit_format(const settings *s, const input_format *format, error_text *error)
{
    const wf_axis axis = frequency_axis_for(s, format->rate);
    if (axis.low_hz >= axis.high_hz)
        return FAILED(error, "it holds nothing above %g Hz; lower --freq", axis.high_hz);
    if (wf_mix_fewest_channels(s->mix) > format->channels)
        return FAILED(error, "it has only %u channel%s; choose another --channel", format->channels,
                      plural(format->channels));
    return true;
}

wf_stft_spec stft_spec_for(const settings *s, const input_format *format)
{
    return (wf_stft_spec){.size = s->fft.size,
                          .channels = format->channels,
                          .window = s->window,
                          .mix = s->mix,
                          .pool = s->pool,
                          .axis = frequency_axis_for(s, format->rate),
                          .rate = format->rate,
                          .mode = s->mode,
                          .max_hop = hop_for(s)};
}

wf_measure_spec measure_spec_for(const settings *s, const input_format *format)
{
    wf_measure_spec spec = {.rate = format->rate,
                            .channels = format->channels,
                            .mix = s->mix,
                            .size = s->fft.size,
                            .window = s->window,
                            .bands_per_octave = s->bands,
                            .weighting = s->weighting};
    memcpy(spec.layout, format->layout, sizeof spec.layout);
    return spec;
}

signal_spec generator_for(const settings *s)
{
    signal_spec signal = s->generator;
    if (isnan(signal.dbfs))
        signal.dbfs = s->generator_db;
    return signal;
}

bool is_calibration_given(const settings *s, uint32_t channel)
{
    return s->responses[channel] || s->spl_offsets[channel].is_given;
}

/* What is given for one channel is added later, and so takes the place of what is given for every one. */
bool apply_calibration_options(const settings *s, uint64_t source_key, calibration_list *list,
                               error_text *error)
{
    for (uint32_t channel = EVERY_CHANNEL; channel <= WF_MAX_CHANNELS; channel++) {
        const spl_offset *offset = &s->spl_offsets[channel];
        if (offset->is_given && !calibration_set_offset(list, source_key, channel, offset->db, error))
            return false;
        if (s->responses[channel] &&
            !calibration_set_response(list, source_key, channel, s->responses[channel], error))
            return false;
    }
    return true;
}

bool check_calibrated_channels(const settings *s, uint32_t channels, error_text *error)
{
    for (uint32_t channel = channels + 1; channel <= WF_MAX_CHANNELS; channel++)
        if (is_calibration_given(s, channel))
            return FAILED(error, "it has only %u channel%s; leave out the calibration of channel %u",
                          channels, plural(channels), channel);
    return true;
}
