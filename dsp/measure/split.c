/* A measurement can be split into parts that merge. After its warm-up, a part is in the state that the whole
 * measurement has at that frame. Whatever the next frames complete, be it an FFT frame, a loudness step or a
 * pitch estimate, is therefore counted by exactly one part. */
#include <string.h>

#include "state.h"

int64_t wf_measure_warm_up(const wf_measure *m)
{
    if (!m)
        return 0;
    const int64_t edge_frames = wf_history_audio(m->opening).capacity;
    int64_t frames = MAX(wf_loudness_warm_up(&m->loudness), edge_frames);
    frames = MAX(frames, wf_brief_sound_frames(m));
    for (size_t i = 0; i < AVERAGES; i++)
        frames = MAX(frames, wf_average_lookback(&m->averages[i]));
    if (has_sound_level(m))
        frames = MAX(frames, wf_sound_level_settling(m->spec.rate));
    if (m->pitch)
        frames = MAX(frames, wf_pitch_reach(m->spec.rate));
    return frames;
}

wf_status wf_measure_seek(wf_measure *m, int64_t position)
{
    if (!m)
        return NULL_ARGUMENT("the measurement");
    if (position < 0 || position > WF_MAX_POSITION)
        return FAIL(WF_INVALID, "a measurement's position must be 0 to %lld", (long long)WF_MAX_POSITION);
    if (m->has_audio || m->is_finished)
        return FAIL(WF_INVALID, "a measurement cannot seek once it has audio or is finished");
    wf_history_restart(m->history, position);
    m->counted_from = position;
    m->last_gap = position;
    m->longest_piece = (frame_range){0};
    for (size_t i = 0; i < AVERAGES; i++)
        wf_average_seek(&m->averages[i], position);
    wf_loudness_seek(&m->loudness, position);
    m->next_pitch = 0;
    if (position > 0)
        wf_median_pitch_resume_at(m, position);
    return WF_OK;
}

void wf_measure_clear(wf_measure *m)
{
    if (!m || m->is_finished)
        return;
    m->counted_from = wf_history_audio(m->history).end;
    for (size_t i = 0; i < AVERAGES; i++)
        wf_average_clear(&m->averages[i]);
    wf_loudness_clear(&m->loudness);
    for (uint32_t channel = 0; channel < m->channels; channel++) {
        lane_state *lane = &m->lane[channel];
        wf_levels_clear(lane);
        wf_sound_level_clear(&lane->sound_level);
        wf_median_pitch_clear(lane);
    }
}

static bool have_same_audio(const wf_measure_spec *a, const wf_measure_spec *b)
{
    return a->rate == b->rate && a->channels == b->channels && a->mix.kind == b->mix.kind &&
           (a->mix.kind != WF_MIX_CHANNEL || a->mix.channel == b->mix.channel) &&
           strcmp(a->layout, b->layout) == 0;
}

static bool have_same_readings(const wf_measure_spec *a, const wf_measure_spec *b)
{
    return a->parts == b->parts && a->memory_s == b->memory_s && a->size == b->size &&
           a->window.kind == b->window.kind && a->window.beta == b->window.beta &&
           a->bands_per_octave == b->bands_per_octave && a->low_hz == b->low_hz && a->high_hz == b->high_hz &&
           a->weighting == b->weighting;
}

static bool have_same_spec(const wf_measure *a, const wf_measure *b)
{
    if (!have_same_audio(&a->spec, &b->spec) || !have_same_readings(&a->spec, &b->spec))
        return false;
    for (uint32_t lane = 0; lane < a->lanes; lane++) {
        const wf_calibration *first = &a->lane[lane].calibration, *second = &b->lane[lane].calibration;
        if (first->offset_db != second->offset_db || !wf_is_same_curve(&first->response, &second->response))
            return false;
    }
    return true;
}

static wf_status check_merge(const wf_measure *m, const wf_measure *earlier)
{
    if (m == earlier)
        return FAIL(WF_INVALID, "a measurement cannot merge with itself");
    if (m->is_finished || earlier->is_finished)
        return FAIL(WF_INVALID, "a finished measurement cannot merge");
    if (!have_same_spec(m, earlier))
        return FAIL(WF_INVALID, "measurements with different specs cannot merge");
    const int64_t end = wf_history_audio(earlier->history).end;
    if (end != m->counted_from)
        return FAIL(WF_INVALID, "the earlier part ends at frame %lld, but the later one starts at frame %lld",
                    (long long)end, (long long)m->counted_from);
    return WF_OK;
}

/* Both openings start with the first frame, so the longer one holds the other. */
static void merge_openings(wf_measure *m, const wf_measure *earlier)
{
    const wf_audio opening = wf_history_audio(earlier->opening);
    const int64_t known = wf_history_audio(m->opening).end;
    if (opening.end > known)
        wf_history_append(m->opening, opening.samples + known * m->channels, opening.end - known);
    m->is_primed = earlier->is_primed;
}

wf_status wf_measure_merge(wf_measure *m, const wf_measure *earlier)
{
    if (!m || !earlier)
        return NULL_ARGUMENT("a measurement");
    wf_status status = check_merge(m, earlier);
    /* Memory is reserved first, so that a failure changes no reading. */
    for (size_t i = 0; i < AVERAGES && !status; i++)
        if (earlier->averages[i].start == START_COUNTED)
            status = wf_average_reserve_ends(&m->averages[i]);
    if (status)
        return status;

    m->counted_from = earlier->counted_from;
    merge_openings(m, earlier);
    for (size_t i = 0; i < AVERAGES; i++)
        wf_average_merge(&m->averages[i], &earlier->averages[i]);
    wf_loudness_merge(&m->loudness, &earlier->loudness);
    for (uint32_t channel = 0; channel < m->channels; channel++) {
        lane_state *lane = &m->lane[channel];
        wf_levels_merge(lane, &earlier->lane[channel]);
        wf_sound_level_merge(&lane->sound_level, &earlier->lane[channel].sound_level);
        wf_median_pitch_merge(lane, &earlier->lane[channel]);
        wf_brief_sound_merge(&lane->brief, &earlier->lane[channel].brief);
    }
    return WF_OK;
}
