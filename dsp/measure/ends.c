#include "ends.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"

enum { OFFSET_PARTS = 8 };

/* A constant offset is no sound, but it would click where the audio meets silence. This returns the offset
 * that every part of the audio has at least. */
static float common_offset(const float *samples, size_t frames, uint32_t channels)
{
    double lowest = (double)INFINITY, highest = -(double)INFINITY;
    const size_t part_frames = CEIL_DIV(frames, OFFSET_PARTS);
    for (size_t first = 0; first < frames; first += part_frames) {
        const size_t count = MIN(frames - first, part_frames);
        double sum = 0;
        for (size_t i = first; i < first + count; i++)
            sum += (double)samples[i * channels];
        lowest = fmin(lowest, sum / (double)count);
        highest = fmax(highest, sum / (double)count);
    }
    return (float)CLAMP(0, lowest, highest);
}

/* Returns these frames without their offset, to be freed, or NULL without memory. */
static float *copy_without_offset(const wf_audio *audio, int64_t from, size_t frames)
{
    const uint32_t channels = audio->channels;
    float *copy = calloc(frames * channels, sizeof *copy);
    if (!copy)
        return NULL;
    for (int64_t done = 0, run; done < (int64_t)frames; done += run) {
        run = (int64_t)frames - done;
        const float *samples = wf_audio_run(audio, from + done, &run);
        memcpy(copy + done * channels, samples, (size_t)run * channels * sizeof *copy);
    }
    for (uint32_t channel = 0; channel < channels; channel++) {
        const float offset = common_offset(copy + channel, frames, channels);
        for (size_t i = 0; i < frames; i++)
            copy[i * channels + channel] -= offset;
    }
    return copy;
}

wf_status wf_average_into_silence(average *a, const wf_audio *audio, int64_t first, int64_t end)
{
    const int64_t from = MAX(wf_grid_first_sample(&a->grid, a->spec.size, first), 0);
    const int64_t to = MIN(wf_grid_end_sample(&a->grid, a->spec.size, end - 1), audio->end);
    assert(from >= audio->first);
    if (from >= to) {
        memset(a->levels, 0, a->lanes * a->bins * sizeof *a->levels);
        return WF_OK;
    }
    float *copy = copy_without_offset(audio, from, (size_t)(to - from));
    if (!copy)
        return OUT_OF_MEMORY();
    const wf_audio part = wf_audio_of(copy, to - from, audio->channels);
    const wf_grid frames = {.origin = a->grid.origin + first * a->grid.hop - from * WF_TICKS_PER_SAMPLE,
                            .hop = a->grid.hop,
                            .frames = (uint32_t)(end - first)};
    const wf_status status = wf_average_transform(a, &part, &frames);
    free(copy);
    return status;
}

/* Adds the FFT frames from `first` up to `end` to the sum of the ends. */
static wf_status sum_frames(average *a, const wf_audio *audio, int64_t first, int64_t end)
{
    wf_status status = wf_average_reserve_ends(a);
    if (!status)
        status = wf_average_into_silence(a, audio, first, end);
    if (status)
        return status;
    for (size_t i = 0; i < a->lanes * a->bins; i++)
        a->ends[i] += (float)(end - first) * a->levels[i];
    return WF_OK;
}

int64_t wf_average_hops_per_window(const average *a)
{
    return llround(a->spec.size / a->how.hop);
}

wf_status wf_average_keep_start(average *a, const wf_audio *audio)
{
    if (!a->stft || a->start != START_PENDING || audio->end < a->spec.size)
        return WF_OK;
    a->start = START_COUNTED;
    return sum_frames(a, audio, 1 - wf_average_hops_per_window(a), 0);
}

/* Returns how many samples the FFT frames stand for. Without the start of the audio, each stands for the hop
 * around its centre. */
static double samples_covered(const average *a, const wf_audio *audio)
{
    if (a->start != START_ABSENT)
        return (double)audio->end;
    return (double)(audio->end - wf_grid_centre(&a->grid, a->first_frame)) + a->how.hop / 2;
}

wf_status wf_average_add_ends(average *a, const wf_audio *audio)
{
    if (!a->stft || audio->end == 0)
        return WF_OK;
    const double samples = samples_covered(a, audio);
    if (a->start == START_ABSENT && samples < a->how.hop)
        return WF_OK;
    const int64_t first = a->start == START_PENDING ? 1 - wf_average_hops_per_window(a) : a->next_frame;
    const wf_status status = sum_frames(a, audio, first, a->next_frame + wf_average_hops_per_window(a));
    if (status)
        return status;
    const double frame_share = a->how.hop / samples;
    const double inner_frames = (double)(a->next_frame - a->first_frame);
    for (size_t i = 0; i < a->lanes * a->bins; i++)
        a->overall[i] = frame_share * (inner_frames * a->overall[i] + (double)a->ends[i]);
    a->has_frames = true;
    return WF_OK;
}
