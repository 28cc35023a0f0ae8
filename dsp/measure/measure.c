/* Hands the audio to each part of a measurement. */
#include <stdlib.h>

#include "parts.h"

enum { BLOCK_SAMPLES = 1 << 19 };

#define LIVELY_HOP_S 0.03

static wf_status check(const wf_measure_spec *spec)
{
    const wf_mix mix = spec->mix;
    if (!(spec->rate >= 1 && spec->rate <= 1e7) || spec->channels < 1 || spec->channels > WF_MAX_CHANNELS)
        return FAIL(WF_INVALID, "there must be 1 to %d channels, at 1 Hz to 10 MHz", WF_MAX_CHANNELS);
    if (wf_mix_fewest_channels(mix) > spec->channels)
        return FAIL(WF_INVALID, "the audio lacks a channel of that mix");
    if (mix.kind == WF_MIX_MAX && spec->parts & ~(uint32_t)(WF_MEASURE_BANDS | WF_MEASURE_TRACE))
        return FAIL(WF_INVALID, "only bands and traces can be of the loudest channel");
    if (spec->weighting >= WF_WEIGHTING_COUNT ||
        (spec->parts & WF_MEASURE_BANDS &&
         (spec->bands_per_octave < 1 || spec->bands_per_octave > WF_MAX_BANDS_PER_OCTAVE)))
        return FAIL(WF_INVALID, "the weighting is unknown, or there are not 1 to %d bands in an octave",
                    WF_MAX_BANDS_PER_OCTAVE);
    return WF_OK;
}

static wf_status open_averages(wf_measure *m, wf_engine *engine, uint32_t *longest)
{
    const wf_measure_spec *spec = &m->spec;
    const wf_stft_spec signals = {.channels = m->channels,
                                  .mix.kind = spec->mix.kind == WF_MIX_MAX ? WF_MIX_MAX : WF_MIX_ALL,
                                  .rate = spec->rate};
    for (uint32_t i = 0; i < AVERAGES; i++) {
        static const uint32_t parts[AVERAGES - TIERS] = {WF_MEASURE_TONE, WF_MEASURE_BANDWIDTH,
                                                         WF_MEASURE_TRACE};
        if (!(spec->parts & (i < TIERS ? WF_MEASURE_BANDS : parts[i - TIERS])))
            continue;
        averaging how = i < TIERS           ? wf_tier_averaging(spec, i)
                        : i == AVERAGE_TONE ? wf_tone_averaging(spec)
                        : i == AVERAGE_BANDWIDTH
                            ? wf_bandwidth_averaging(spec)
                            : (averaging){spec->size, spec->window, .hop = spec->size / 4.0};
        if (spec->memory_s > 0 && !how.geometric) {
            how.memory = spec->memory_s * spec->rate;
            how.hop = how.size /
                      fmax(ceil(how.size / how.hop), fmin(ceil(how.size / (LIVELY_HOP_S * spec->rate)), 16));
        }
        const wf_status status = wf_average_open(&m->averages[i], engine, &signals, how);
        if (status)
            return status;
        *longest = MAX(*longest, how.size + (uint32_t)ceil(how.hop));
    }
    return wf_weigh_bins(m);
}

static wf_status open_parts(wf_measure *m, wf_engine *engine, const wf_measure_spec *spec)
{
    uint32_t longest = wf_pitch_reach(spec->rate);
    m->spec = *spec;
    m->channels = wf_mix_keeps_channels(spec->mix) ? spec->channels : 1;
    m->lanes = wf_mix_lanes(spec->mix, spec->channels);
    m->block_frames = BLOCK_SAMPLES / m->channels;
    wf_levels_open(m);
    wf_status status = wf_curve_copy(&spec->response, &m->spec.response);
    if (!status)
        status = open_averages(m, engine, &longest);
    if (!status)
        status = wf_history_create(m->channels, m->block_frames + longest + 2, &m->history);
    if (!status && spec->parts & WF_MEASURE_LOUDNESS)
        status = wf_loudness_open(&m->loudness, spec->rate, m->channels, spec->layout);
    if (!status && spec->parts & WF_MEASURE_PITCH)
        status = wf_median_pitch_open(m);
    if (!status && !(m->block = malloc(BLOCK_SAMPLES * sizeof *m->block)))
        status = OUT_OF_MEMORY();
    return status;
}

wf_status wf_measure_create(wf_engine *engine, const wf_measure_spec *spec, wf_measure **measure)
{
    *measure = NULL;
    wf_status status = check(spec);
    if (status)
        return status;
    wf_measure *m = calloc(1, sizeof *m);
    if (!m)
        return OUT_OF_MEMORY();
    if ((status = open_parts(m, engine, spec)))
        wf_measure_destroy(m);
    else
        *measure = m;
    return status;
}

/* The samples that are to be measured, with none that is unusable. */
static const float *clean(wf_measure *m, const float *samples, size_t frames)
{
    const uint32_t channels = m->spec.channels;
    if (m->channels == channels && wf_count_unusable(samples, frames * channels) == 0)
        return samples;
    for (size_t i = 0; i < frames; i++)
        for (uint32_t c = 0; c < m->channels; c++)
            m->block[i * m->channels + c] =
                wf_mix_sample(m->channels == channels ? (wf_mix){WF_MIX_CHANNEL, c} : m->spec.mix,
                              samples + i * channels, channels);
    return m->block;
}

static wf_status add(wf_measure *m, const float *samples, int64_t frames, bool skimming)
{
    wf_status status = WF_OK;
    for (int64_t done = 0; done < frames && !status; done += m->block_frames) {
        const size_t count = (size_t)MIN(frames - done, m->block_frames);
        const float *block = clean(m, samples + done * m->spec.channels, count);
        if (m->spec.parts & WF_MEASURE_LEVELS)
            wf_levels_add(m, block, count);
        wf_loudness_add(&m->loudness, block, count);
        wf_history_append(m->history, block, (int64_t)count);
        const wf_audio audio = wf_history_audio(m->history);
        wf_median_pitch_advance(m, &audio, false);
        for (size_t i = 0; i < AVERAGES && !status; i++)
            if (skimming)
                wf_average_skip(&m->averages[i], &audio);
            else
                status = wf_average_advance(&m->averages[i], &audio);
    }
    return status;
}

wf_status wf_measure_add(wf_measure *m, const float *samples, int64_t frames)
{
    return add(m, samples, frames, false);
}

void wf_measure_skim(wf_measure *m, const float *samples, int64_t frames)
{
    add(m, samples, frames, true);
}

wf_status wf_measure_finish(wf_measure *m)
{
    const wf_audio audio = wf_history_audio(m->history);
    wf_status status = WF_OK;
    wf_median_pitch_advance(m, &audio, true);
    for (size_t i = 0; i < AVERAGES && !status; i++)
        status = wf_average_finish(&m->averages[i], &audio);
    return status ? status : wf_weigh_bins(m);
}

wf_status wf_measure_retune(wf_measure *m, const wf_measure_spec *spec)
{
    if (spec->weighting >= WF_WEIGHTING_COUNT || (spec->memory_s > 0) != (m->spec.memory_s > 0))
        return FAIL(WF_INVALID, "the weighting is unknown, or a time constant has come or gone");
    m->spec.weighting = spec->weighting;
    m->spec.offset_db = spec->offset_db;
    m->spec.memory_s = spec->memory_s;
    for (size_t i = 0; i < AVERAGES; i++)
        if (m->averages[i].how.memory > 0)
            m->averages[i].how.memory = spec->memory_s * m->spec.rate;
    wf_curve_free(&m->spec.response);
    const wf_status status = wf_curve_copy(&spec->response, &m->spec.response);
    return status ? status : wf_weigh_bins(m);
}

void wf_measure_destroy(wf_measure *m)
{
    if (!m)
        return;
    for (size_t i = 0; i < AVERAGES; i++) {
        wf_average_close(&m->averages[i]);
        free(m->gains[i]);
    }
    for (size_t lane = 0; lane < WF_MAX_CHANNELS; lane++)
        free(m->lane[lane].pitch_times);
    if (m->loudness.state)
        ebur128_destroy(&m->loudness.state);
    wf_pitch_destroy(m->pitch);
    wf_history_destroy(m->history);
    wf_curve_free(&m->spec.response);
    free(m->block);
    free(m);
}
