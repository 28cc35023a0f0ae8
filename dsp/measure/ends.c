#include "ends.h"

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
    float *copy = malloc(frames * channels * sizeof *copy);
    for (int64_t done = 0, run; copy && done < (int64_t)frames; done += run) {
        run = (int64_t)frames - done;
        const float *samples = wf_audio_run(audio, from + done, &run);
        memcpy(copy + done * channels, samples, (size_t)run * channels * sizeof *copy);
    }
    for (uint32_t channel = 0; copy && channel < channels; channel++) {
        const float offset = common_offset(copy + channel, frames, channels);
        for (size_t i = 0; i < frames; i++)
            copy[i * channels + channel] -= offset;
    }
    return copy;
}

/* Adds the frames from `first` up to `end` to the sum of the ends. */
static wf_status sum_frames(average *a, const wf_audio *audio, int64_t first, int64_t end)
{
    const int64_t from = MAX(wf_grid_first_sample(&a->grid, a->spec.size, first), 0);
    const int64_t to = MIN(wf_grid_end_sample(&a->grid, a->spec.size, end - 1), audio->end);
    const size_t count = a->lanes * a->bins;
    if (!a->ends)
        a->ends = calloc(count, sizeof *a->ends);
    float *copy = copy_without_offset(audio, from, (size_t)(to - from));
    wf_status status = a->ends && copy ? WF_OK : OUT_OF_MEMORY();
    if (!status) {
        const wf_audio part = wf_audio_of(copy, to - from, audio->channels);
        const int64_t origin = a->grid.origin + first * a->grid.hop - from * WF_TICKS_PER_SAMPLE;
        status = wf_average_transform(a, &part, &(wf_grid){origin, a->grid.hop, (uint32_t)(end - first)});
    }
    for (size_t i = 0; !status && i < count; i++)
        a->ends[i] += (float)(end - first) * a->levels[i];
    free(copy);
    return status;
}

static int64_t frames_in_a_window(const average *a)
{
    return llround(a->spec.size / a->how.hop);
}

wf_status wf_average_keep_start(average *a, const wf_audio *audio)
{
    if (!a->stft || a->ends || audio->end < a->spec.size)
        return WF_OK;
    return sum_frames(a, audio, 1 - frames_in_a_window(a), 0);
}

wf_status wf_average_add_ends(average *a, const wf_audio *audio)
{
    if (!a->stft || audio->end == 0)
        return WF_OK;
    const int64_t first = a->ends ? a->frames : 1 - frames_in_a_window(a);
    const wf_status status = sum_frames(a, audio, first, a->frames + frames_in_a_window(a));
    const double frame_share = a->how.hop / (double)audio->end;
    for (size_t i = 0; !status && i < a->lanes * a->bins; i++)
        a->overall[i] = frame_share * ((double)a->frames * a->overall[i] + (double)a->ends[i]);
    a->has_frames = true;
    return status;
}
