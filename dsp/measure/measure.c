/* A measurement cleans its audio block by block, and hands it to each of its parts. */
#include <stdlib.h>

#include "clean_ends.h"
#include "ends.h"
#include "state.h"

enum { BLOCK_SAMPLES = 1 << 19 };

/* A recent spectrum should change about this often, within a limit on the FFT frames in a window. */
#define RECENT_HOP_S 0.03
#define MOST_HOPS_PER_WINDOW 16

static averaging averaging_of(const wf_measure_spec *spec, uint32_t index)
{
    switch (index) {
    case AVERAGE_TONE:
        return wf_tone_averaging(spec);
    case AVERAGE_BANDWIDTH:
        return wf_bandwidth_averaging(spec);
    case AVERAGE_TRACE:
        return wf_trace_averaging(spec);
    default:
        return wf_tier_averaging(spec, index);
    }
}

static uint32_t part_of(uint32_t index)
{
    switch (index) {
    case AVERAGE_TONE:
        return WF_MEASURE_TONE;
    case AVERAGE_BANDWIDTH:
        return WF_MEASURE_BANDWIDTH;
    case AVERAGE_TRACE:
        return WF_MEASURE_TRACE;
    default:
        return WF_MEASURE_BANDS;
    }
}

/* Raises `longest` to the most earlier frames that an average needs. */
static wf_status open_averages(wf_measure *m, wf_engine *engine, int64_t *longest)
{
    const wf_measure_spec *spec = &m->spec;
    const wf_stft_spec signals = {.channels = m->channels,
                                  .mix.kind = spec->mix.kind == WF_MIX_MAX ? WF_MIX_MAX : WF_MIX_ALL,
                                  .rate = spec->rate};
    for (uint32_t i = 0; i < AVERAGES; i++) {
        const bool is_spare_tier = i >= wf_tier_count(spec) && i < TIERS;
        if (is_spare_tier || !(spec->parts & part_of(i)))
            continue;
        averaging how = averaging_of(spec, i);
        if (spec->memory_s > 0 && !how.geometric) {
            how.memory = spec->memory_s * spec->rate;
            const double wanted_hops =
                fmin(ceil(how.size / (RECENT_HOP_S * spec->rate)), MOST_HOPS_PER_WINDOW);
            how.hop = how.size / fmax(ceil(how.size / how.hop), wanted_hops);
        }
        const wf_status status = wf_average_open(&m->averages[i], engine, &signals, how);
        if (status)
            return status;
        *longest = MAX(*longest, wf_average_lookback(&m->averages[i]));
    }
    return WF_OK;
}

/* Returns how many frames beside each edge of the audio wf_measure_finish reads. */
static int64_t frames_beside_an_edge(const wf_measure *m)
{
    const int64_t for_spectra = MAX(wf_average_edge_frames(&m->averages[AVERAGE_TONE]),
                                    wf_average_edge_frames(&m->averages[AVERAGE_TRACE]));
    return MAX(for_spectra, wf_edge_frames(m->spec.rate));
}

static wf_status open_parts(wf_measure *m, wf_engine *engine, const wf_measure_spec *spec)
{
    int64_t longest = wf_pitch_reach(spec->rate);
    m->spec = *spec;
    m->spec.response = (wf_curve){0}; /* The lanes have their own copies. */
    m->spec.calibrations = NULL;
    m->channels = wf_mix_keeps_channels(spec->mix) ? spec->channels : 1;
    m->lanes = wf_mix_lanes(spec->mix, spec->channels);
    m->block_frames = BLOCK_SAMPLES / m->channels;
    wf_levels_open(m);
    wf_status status = open_averages(m, engine, &longest);
    const int64_t edge_frames = frames_beside_an_edge(m);
    if (!status && has_sound_level(m))
        status = wf_weighting_design(&m->weighting, spec->rate);
    if (!status)
        status = wf_calibrate(m, spec);
    if (!status)
        status = wf_history_create(m->channels, edge_frames, &m->opening);
    if (!status)
        status = wf_history_create(m->channels, MAX(m->block_frames + longest + 2, edge_frames), &m->history);
    if (!status && spec->parts & WF_MEASURE_LOUDNESS)
        status = wf_loudness_open(&m->loudness, spec->rate, m->channels, spec->layout);
    if (!status && spec->parts & WF_MEASURE_PITCH)
        status = wf_median_pitch_open(m);
    if (!status)
        status = wf_brief_sound_open(m);
    if (!status)
        status = wf_time_domain_open(m, engine);
    m->block = malloc(BLOCK_SAMPLES * sizeof *m->block);
    if (!status && !m->block)
        status = OUT_OF_MEMORY();
    return status;
}

wf_status wf_measure_create(wf_engine *engine, const wf_measure_spec *spec, wf_measure **measure)
{
    if (!measure)
        return NULL_ARGUMENT("its result");
    *measure = NULL;
    if (!engine || !spec)
        return NULL_ARGUMENT("the engine or the spec");
    wf_status status = wf_check_measure_spec(spec);
    if (status)
        return status;
    wf_measure *m = calloc(1, sizeof *m);
    if (!m)
        return OUT_OF_MEMORY();
    status = open_parts(m, engine, spec);
    if (status)
        wf_measure_destroy(m);
    else
        *measure = m;
    return status;
}

/* Returns the channels that are to be measured, with every unusable sample set to zero. */
static const float *clean(wf_measure *m, const float *samples, size_t frames)
{
    const uint32_t channels = m->spec.channels;
    if (m->channels == channels && wf_count_unusable(samples, frames * channels) == 0)
        return samples;
    for (uint32_t c = 0; c < m->channels; c++) {
        wf_mix mix = m->spec.mix;
        if (wf_mix_keeps_channels(mix))
            mix = (wf_mix){.kind = WF_MIX_CHANNEL, .channel = c};
        for (size_t i = 0; i < frames; i++)
            m->block[i * m->channels + c] = wf_mix_sample(mix, samples + i * channels, channels);
    }
    return m->block;
}

void wf_measure_prime(wf_measure *m, const float *samples, int64_t frames)
{
    if (!m || m->is_finished || !samples)
        return;
    for (int64_t done = 0; done < frames; done += m->block_frames) {
        const size_t count = (size_t)MIN(frames - done, m->block_frames);
        m->has_audio = true;
        m->is_primed = true;
        wf_time_domain_prime(m, clean(m, samples + done * m->spec.channels, count), count);
    }
}

static void extend_opening(wf_measure *m, const float *block, int64_t frames)
{
    const wf_audio opening = wf_history_audio(m->opening);
    if (m->last_gap == 0)
        wf_history_append(m->opening, block, MIN(frames, opening.capacity - opening.end));
}

static wf_status add(wf_measure *m, const float *samples, int64_t frames, bool skimming)
{
    wf_status status = WF_OK;
    for (int64_t done = 0; done < frames && !status; done += m->block_frames) {
        const size_t count = (size_t)MIN(frames - done, m->block_frames);
        const float *block = clean(m, samples + done * m->spec.channels, count);
        m->has_audio = true;
        wf_history_append(m->history, block, (int64_t)count);
        extend_opening(m, block, (int64_t)count);
        wf_brief_sound_add(m, block, (int64_t)count);
        wf_time_domain_add(m, block, count);
        const wf_audio audio = wf_history_audio(m->history);
        for (size_t i = 0; i < TIERS && !status; i++)
            status = wf_average_keep_start(&m->averages[i], &audio);
        for (size_t i = 0; i < AVERAGES && !status; i++)
            if (skimming)
                wf_average_skip(&m->averages[i], &audio);
            else
                status = wf_average_advance(&m->averages[i], &audio);
    }
    return status;
}

static bool has_room_for(const wf_measure *m, int64_t frames)
{
    return frames >= 0 && frames <= WF_MAX_POSITION - wf_history_audio(m->history).end;
}

wf_status wf_measure_add(wf_measure *m, const float *samples, int64_t frames)
{
    if (!m || (!samples && frames > 0))
        return NULL_ARGUMENT("the measurement or the samples");
    if (m->is_finished)
        return FAIL(WF_INVALID, "a finished measurement takes no more audio");
    if (!has_room_for(m, frames))
        return FAIL(WF_INVALID, "a measurement cannot take %lld more frames", (long long)frames);
    return add(m, samples, frames, false);
}

void wf_measure_skim(wf_measure *m, const float *samples, int64_t frames)
{
    if (!m || m->is_finished || !samples || !has_room_for(m, frames))
        return;
    add(m, samples, frames, true);
}

/* Notes that a piece of unbroken audio has ended, in case no piece is long enough for the usual windows. */
static void end_piece(wf_measure *m, const wf_audio *audio)
{
    frame_range *longest = &m->longest_piece;
    const frame_range piece = {.from = MAX(m->last_gap, audio->first), .to = audio->end};
    longest->from = MAX(longest->from, audio->first);
    if (piece.to - piece.from >= longest->to - longest->from)
        *longest = piece;
    m->last_gap = audio->end;
}

/* The bands need every sample, so their FFT frames go on across a gap. */
void wf_measure_gap(wf_measure *m)
{
    if (!m || m->is_finished)
        return;
    const wf_audio audio = wf_history_audio(m->history);
    end_piece(m, &audio);
    for (size_t i = TIERS; i < AVERAGES; i++) {
        /* A device's failure and a cancellation both last, so the next call that adds audio reports them. */
        wf_average_flush(&m->averages[i], &audio);
        wf_average_resume_at(&m->averages[i], audio.end);
    }
    for (uint32_t channel = 0; channel < m->channels; channel++) {
        m->lane[channel].tail_count = 0;
        wf_sound_level_restart(&m->lane[channel].sound_level);
    }
    wf_median_pitch_resume_at(m, audio.end);
}

/* Completes the readings at an edge of the audio. The view is the unbroken audio beside that edge. */
static wf_status finish_edge(wf_measure *m, const wf_audio *audio, audio_edge edge)
{
    if (audio->first == audio->end)
        return WF_OK;
    const bool follows_audio = edge == EDGE_START && m->is_primed;
    if (!follows_audio && m->spec.parts & WF_MEASURE_LEVELS)
        wf_levels_add_edge(m, audio, edge);
    if (!follows_audio && edge == EDGE_START && has_sound_level(m))
        for (uint32_t channel = 0; channel < m->channels; channel++)
            wf_sound_level_finish(&m->lane[channel].sound_level, audio, channel);
    wf_status status = wf_average_sum_edge(&m->averages[AVERAGE_TONE], audio, edge);
    if (!status)
        status = wf_average_sum_edge(&m->averages[AVERAGE_TRACE], audio, edge);
    return status;
}

static wf_status finish_edges(wf_measure *m, const wf_audio *last_piece)
{
    const wf_audio opening = wf_history_audio(m->opening);
    wf_status status = finish_edge(m, last_piece, EDGE_END);
    if (!status && m->counted_from == 0)
        status = finish_edge(m, &opening, EDGE_START);
    if (status)
        return status;
    wf_average_add_edges(&m->averages[AVERAGE_TONE]);
    wf_average_add_edges(&m->averages[AVERAGE_TRACE]);
    return WF_OK;
}

wf_status wf_measure_finish(wf_measure *m)
{
    if (!m)
        return NULL_ARGUMENT("the measurement");
    if (m->is_finished)
        return WF_OK;
    m->is_finished = true;
    const wf_audio audio = wf_history_audio(m->history);
    wf_median_pitch_advance(m, &audio, true);
    wf_audio last_piece = audio;
    last_piece.first = MAX(audio.first, MAX(m->last_gap, m->counted_from));
    end_piece(m, &audio);
    wf_status status = WF_OK;
    for (size_t i = 0; i < AVERAGES && !status; i++)
        status = wf_average_flush(&m->averages[i], &audio);
    for (size_t i = 0; i < TIERS && !status; i++)
        status = wf_average_add_ends(&m->averages[i], &audio);
    for (size_t i = TIERS; i < AVERAGES && !status; i++)
        status = wf_average_shorten(&m->averages[i], &audio, MAX(m->longest_piece.from, m->counted_from),
                                    m->longest_piece.to);
    if (!status)
        status = finish_edges(m, &last_piece);
    if (!status)
        status = wf_brief_sound_finish(m);
    if (!status && m->spec.parts & WF_MEASURE_TRACE)
        status = wf_weigh_bins(m);
    return status;
}

wf_status wf_measure_retune(wf_measure *m, const wf_measure_spec *spec)
{
    if (!m || !spec)
        return NULL_ARGUMENT("the measurement or the spec");
    const wf_status status = wf_check_tuning(spec, m->lanes);
    if (status)
        return status;
    if ((spec->memory_s > 0) != (m->spec.memory_s > 0))
        return FAIL(WF_INVALID, "retuning cannot add or remove a time constant");
    m->spec.weighting = spec->weighting;
    m->spec.memory_s = spec->memory_s;
    for (size_t i = 0; i < AVERAGES; i++)
        if (m->averages[i].how.memory > 0)
            m->averages[i].how.memory = spec->memory_s * m->spec.rate;
    return wf_calibrate(m, spec);
}

void wf_measure_destroy(wf_measure *m)
{
    if (!m)
        return;
    for (size_t i = 0; i < AVERAGES; i++)
        wf_average_close(&m->averages[i]);
    for (lane_state *lane = m->lane; lane < m->lane + m->channels; lane++) {
        for (size_t i = 0; i < AVERAGES; i++)
            free(lane->gains[i]);
        free(lane->pitch_times);
        free(lane->brief.samples);
        wf_sound_level_close(&lane->sound_level);
        wf_curve_free(&lane->calibration.response);
    }
    wf_loudness_close(&m->loudness);
    wf_pitch_destroy(m->pitch);
    wf_history_destroy(m->history);
    wf_history_destroy(m->opening);
    free(m->block);
    free(m->planes);
    free(m);
}
