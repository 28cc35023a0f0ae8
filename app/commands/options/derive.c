#include "derive.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include <wavefall/pitch.h>

#include "presets.h"

uint32_t reach_for(const wf_stft_spec *spec, bool pitch)
{
    const uint32_t of_levels = wf_stft_sizes_of(spec).reach,
                   of_pitch = pitch ? wf_pitch_reach(spec->rate) : 0;
    return MAX(of_levels, of_pitch);
}

/* The rate is not known yet, and the highest reaches furthest. */
static int64_t margin_for(const settings *s)
{
    return reach_for(&(wf_stft_spec){.size = s->fft, .rate = MAX_RATE, .mode = s->mode}, s->pitch) / 2;
}

input_spec input_spec_for(const settings *s, const char *file)
{
    input_spec spec = {
        .kind = file                                                 ? INPUT_FILE
                : *text_of(s, setting_named("signal")) && !s->device ? INPUT_SIGNAL
                                                                     : INPUT_DEVICE,
        .raw = s->raw,
        .track = s->track,
        .signal = s->signal,
        .rate = s->rate,
        .channels = s->channels,
        .fewest_channels = wf_mix_fewest_channels(s->mix),
        .wants_ultrasound = s->preset == PRESET_ULTRASOUND,
        .from_s = fmax(s->time.low, 0),
        .to_s = fmax(s->time.high, 0),
        .margin = margin_for(s),
        .window_frames = s->fft,
        .lead_s = WF_PRIMING_S,
        .duration_s = s->duration_s,
    };
    snprintf(spec.path, sizeof spec.path, "%s", file ? file : "");
    if (s->device)
        spec.device = device_identity_of(s->device, "");
    return spec;
}

uint32_t hop_for(const settings *s)
{
    return s->hop ? s->hop : (uint32_t)fmax(round(s->fft * (1 - s->overlap / 100)), 1);
}

bool stft_spec_for(const settings *s, const input_format *format, wf_stft_spec *spec, error_text *error)
{
    const double high = fmin(s->freq.high, format->rate / 2.0);
    double low = fmax(s->freq.low, 0);
    if (s->scale == WF_SCALE_LOG && low == 0)
        low = high > 2 * LOWEST_LOG_HZ ? LOWEST_LOG_HZ : high / 100;
    *spec = (wf_stft_spec){.size = s->fft,
                           .channels = format->channels,
                           .window = s->window,
                           .mix = s->mix,
                           .pool = s->pool,
                           .axis = {s->scale, low, high},
                           .rate = format->rate,
                           .mode = s->mode,
                           .max_hop = hop_for(s)};
    if (low >= high)
        return FAILED(error, "it holds nothing above %g Hz; lower --freq", high);
    return wf_mix_fewest_channels(s->mix) <= format->channels ||
           FAILED(error, "it has only %u channel%s; choose another --channel", format->channels,
                  format->channels > 1 ? "s" : "");
}

signal_spec generator_for(const settings *s)
{
    signal_spec signal = s->generator;
    signal.dbfs = isnan(signal.dbfs) ? s->generator_db : signal.dbfs;
    return signal;
}

wf_measure_spec measure_spec_for(const settings *s, const input_format *format)
{
    wf_measure_spec spec = {format->rate,
                            format->channels,
                            s->mix,
                            .size = s->fft,
                            .window = s->window,
                            .bands_per_octave = s->bands,
                            .weighting = s->weighting};
    memcpy(spec.layout, format->layout, sizeof spec.layout);
    return spec;
}

int64_t start_for(const settings *s, const input_format *format)
{
    return llround(fmax(s->time.low, 0) * format->rate) - format->first;
}

int64_t end_for(const settings *s, const input_format *format, int64_t end)
{
    return isnan(s->time.high) ? end : MIN(end, llround(s->time.high * format->rate) - format->first);
}

bool nothing_to_show(const input_format *format, int64_t end, error_text *error)
{
    return end + format->first == 0 ? FAILED(error, "it holds no audio; check what wrote it")
                                    : FAILED(error, "--time selects none of its %.6g s; choose another part",
                                             (double)(end + format->first) / format->rate);
}

bool is_window_replaced(const wf_stft_spec *spec)
{
    return wf_stft_window_of(spec).kind != spec->window.kind;
}

label resolution_label(const wf_stft_spec *spec)
{
    const wf_stft_sizes sizes = wf_stft_sizes_of(spec);
    if (sizes.shortest < sizes.longest)
        return label_of("windows of %s to %s", duration_label(sizes.shortest / spec->rate).text,
                        duration_label(sizes.longest / spec->rate).text);
    return label_of("%s × %s", hz_label(spec->rate / sizes.longest).text,
                    duration_label(sizes.longest / spec->rate).text);
}
