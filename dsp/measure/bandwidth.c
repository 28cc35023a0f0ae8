/* The bandwidth is the highest frequency above which the spectrum falls steeply and stays down. That fall is
 * called the cliff. */
#include <stdlib.h>
#include <string.h>

#include "state.h"

#define CLIFF_DB 15.0 /* A cliff falls at least this far. */
#define EDGE_DB 6.0   /* The edge lies this far below the top of the cliff. */
#define TONES_DB 60.0 /* A narrow line that is this far below the loudest bin is a spur, and not content. */
#define DEEPEST_DB 130.0
#define SLOPE_SHARE 0.02 /* A cliff may be as wide as this share of the spectrum. */

enum { MEDIAN_REACH = 7 };

averaging wf_bandwidth_averaging(const wf_measure_spec *spec)
{
    return (averaging){.size = spec->size,
                       .window = {.kind = WF_WINDOW_KAISER, .beta = 14},
                       .hop = spec->size / 2.0,
                       .geometric = true};
}

/* In a mean of decibels, an FFT frame that barely touches a sound counts as much as any other. A brief sound
 * in digital silence has few others, so it gets FFT frames of its own, which start where it does. This
 * returns the length of the longest such sound, or zero if the bandwidth is not measured. */
int64_t wf_brief_sound_frames(const wf_measure *m)
{
    if (!(m->spec.parts & WF_MEASURE_BANDWIDTH))
        return 0;
    return MAX(2 * wf_edge_frames(m->spec.rate), m->spec.size);
}

wf_status wf_brief_sound_open(wf_measure *m)
{
    const size_t frames = (size_t)wf_brief_sound_frames(m);
    for (uint32_t lane = 0; frames > 0 && lane < m->lanes; lane++) {
        m->lane[lane].brief.samples = malloc(frames * sizeof(float));
        if (!m->lane[lane].brief.samples)
            return OUT_OF_MEMORY();
    }
    return WF_OK;
}

static void extend_brief_sound(const wf_measure *m, brief_sound *sound, const float *channel, int64_t frames)
{
    const int64_t position = wf_history_audio(m->history).end - frames;
    int64_t first = 0, end = frames;
    while (end > 0 && channel[(end - 1) * m->channels] == 0)
        end--;
    if (end == 0)
        return;
    if (sound->end == 0) {
        while (channel[first * m->channels] == 0)
            first++;
        sound->first = position + first;
        sound->end = sound->first;
    }
    sound->is_abandoned =
        position + end - sound->first > wf_brief_sound_frames(m) || sound->first < m->last_gap;
    if (sound->is_abandoned)
        return;
    for (int64_t frame = sound->end; frame < position + end; frame++)
        sound->samples[frame - sound->first] =
            frame < position ? 0 : channel[(frame - position) * m->channels];
    sound->end = position + end;
}

void wf_brief_sound_add(wf_measure *m, const float *block, int64_t frames)
{
    for (uint32_t lane = 0; lane < m->lanes; lane++) {
        brief_sound *sound = &m->lane[lane].brief;
        if (sound->samples && !sound->is_abandoned)
            extend_brief_sound(m, sound, block + lane, frames);
    }
}

/* A warm-up is as long as any brief sound, so the part that has the end of one has all of it. */
void wf_brief_sound_merge(brief_sound *sound, const brief_sound *earlier)
{
    sound->is_abandoned |= earlier->is_abandoned;
    if (sound->is_abandoned || earlier->end == 0)
        return;
    if (sound->end > earlier->end) {
        sound->is_abandoned = sound->first != earlier->first;
        return;
    }
    sound->first = earlier->first;
    sound->end = earlier->end;
    memcpy(sound->samples, earlier->samples, (size_t)(sound->end - sound->first) * sizeof *sound->samples);
}

/* A sound that is shorter than the window is moved to the middle of it. */
static wf_status average_brief_sound(average *a, uint32_t lane, brief_sound *sound)
{
    const size_t length = (size_t)(sound->end - sound->first), padded = MAX(length, a->spec.size);
    const size_t before = (padded - length) / 2;
    memmove(sound->samples + before, sound->samples, length * sizeof *sound->samples);
    memset(sound->samples, 0, before * sizeof *sound->samples);
    memset(sound->samples + before + length, 0, (padded - before - length) * sizeof *sound->samples);
    const wf_audio audio = wf_audio_of(sound->samples, (int64_t)padded, 1);
    average own;
    wf_status status =
        wf_average_open(&own, a->engine, &(wf_stft_spec){.channels = 1, .rate = a->spec.rate}, a->how);
    if (!status)
        status = wf_average_flush(&own, &audio);
    if (!status) {
        memcpy(a->overall + lane * a->bins, own.overall, a->bins * sizeof *a->overall);
        a->counts[lane] = own.counts[0];
    }
    wf_average_close(&own);
    return status;
}

wf_status wf_brief_sound_finish(wf_measure *m)
{
    average *a = &m->averages[AVERAGE_BANDWIDTH];
    /* A window that had to be shortened has no room for the silence around a sound. */
    if (m->counted_from > 0 || !a->has_frames || a->spec.size < m->spec.size)
        return WF_OK;
    wf_status status = WF_OK;
    for (uint32_t lane = 0; lane < m->lanes && !status; lane++) {
        brief_sound *sound = &m->lane[lane].brief;
        if (!sound->is_abandoned && sound->end > 0)
            status = average_brief_sound(a, lane, sound);
    }
    return status;
}

static double median_around(const double *levels_db, size_t bins, size_t centre)
{
    double sorted[2 * MEDIAN_REACH + 1];
    size_t count = 0;
    for (size_t k = centre - MIN(centre, MEDIAN_REACH); k < MIN(centre + MEDIAN_REACH + 1, bins); k++) {
        size_t i = count;
        count++;
        for (; i > 0 && sorted[i - 1] > levels_db[k]; i--)
            sorted[i] = sorted[i - 1];
        sorted[i] = levels_db[k];
    }
    return count ? sorted[count / 2] : 0;
}

/* Writes the level of the loudest content from each bin up. Content is broad, or else a strong tone. */
static void find_ceiling(const double *levels_db, size_t bins, double *ceiling)
{
    double loudest = (double)WF_FLOOR_DB;
    for (size_t k = 0; k < bins; k++)
        loudest = fmax(loudest, levels_db[k]);
    double highest = loudest - DEEPEST_DB;
    for (size_t above = bins; above > 0; above--) {
        const size_t k = above - 1;
        const double median = median_around(levels_db, bins, k);
        const bool is_tone = levels_db[k] > loudest - TONES_DB && levels_db[k] > median + CLIFF_DB;
        highest = fmax(highest, is_tone ? levels_db[k] : median);
        ceiling[k] = highest;
    }
}

static wf_bandwidth find_cliff(const average *a, const double *ceiling)
{
    const size_t bins = a->bins, slope = MAX((size_t)(SLOPE_SHARE * (double)bins), 3);
    size_t foot = bins - 1, top = foot - slope;
    while (top > 0 && ceiling[top] - ceiling[foot] < CLIFF_DB) {
        top--;
        foot--;
    }
    /* The top moves down in frequency to where the ceiling levels off. */
    while (top > 0 && foot - top < 3 * slope && ceiling[top - MIN(top, slope / 4 + 1)] - ceiling[top] > 2)
        top--;
    if (ceiling[top] - ceiling[foot] < CLIFF_DB)
        return (wf_bandwidth){.hz = a->spec.rate / 2};
    size_t edge = top;
    while (ceiling[edge + 1] > ceiling[top] - EDGE_DB)
        edge++;
    return (wf_bandwidth){.hz = (double)edge * bin_width(a),
                          .drop_db = ceiling[top] - ceiling[MIN(edge + slope, bins - 1)]};
}

wf_bandwidth wf_measure_bandwidth(const wf_measure *m, uint32_t lane)
{
    const wf_bandwidth none = {.hz = NOT_APPLICABLE, .drop_db = NOT_APPLICABLE};
    if (!can_read(m, WF_MEASURE_BANDWIDTH, lane, WF_OVERALL))
        return none;
    const average *a = &m->averages[AVERAGE_BANDWIDTH];
    if (a->counts[lane] == 0)
        return none;
    double *ceiling = calloc(a->bins, sizeof *ceiling);
    if (!ceiling)
        return none;
    find_ceiling(powers_of(a, lane, WF_OVERALL), a->bins, ceiling);
    const wf_bandwidth found = find_cliff(a, ceiling);
    free(ceiling);
    return found;
}
