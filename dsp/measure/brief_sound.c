/* The bandwidth is a mean of decibels, in which an FFT frame that barely touches a sound counts as much as
 * any other. A brief sound in digital silence has few others, so it gets FFT frames of its own, which start
 * where it does. */
#include <stdlib.h>
#include <string.h>

#include "state.h"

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
