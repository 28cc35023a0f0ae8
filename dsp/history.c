/* A history is a ring of the newest frames of a stream. */
#include <wavefall/audio.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "pages.h"

struct wf_history {
    wf_audio audio;
    float samples[];
};

#define LARGEST_CAPACITY (INT64_C(1) << 40)

wf_status wf_history_create(uint32_t channels, int64_t capacity, wf_history **history)
{
    if (!history)
        return NULL_ARGUMENT("its result");
    *history = NULL;
    if (!is_valid_channel_count(channels) || capacity < 1 || capacity > LARGEST_CAPACITY)
        return FAIL(WF_INVALID, "a history holds 1 to %d channels and 1 to 2^40 frames", WF_MAX_CHANNELS);

    const size_t bytes = (size_t)capacity * channels * sizeof(float);
    wf_history *made = malloc(sizeof *made + bytes);
    if (!made)
        return FAIL(WF_NO_MEMORY, "there is no memory for %zu MB of audio", bytes / 1000000);
    made->audio = (wf_audio){.samples = made->samples, .channels = channels, .capacity = capacity};
    wf_history_restart(made, 0);
    *history = made;
    return WF_OK;
}

void wf_history_append(wf_history *history, const float *samples, int64_t frames)
{
    if (!history || !samples)
        return;
    wf_audio *audio = &history->audio;
    while (frames > 0) {
        const int64_t position = audio->end % audio->capacity;
        const int64_t run = MIN(frames, audio->capacity - position);
        memcpy(history->samples + position * audio->channels, samples,
               (size_t)run * audio->channels * sizeof(float));
        samples += run * audio->channels;
        frames -= run;
        audio->end += run;
    }
    audio->first = MAX(audio->end - audio->capacity, audio->first);
}

void wf_history_restart(wf_history *history, int64_t frame)
{
    static atomic_uint_fast64_t started;
    if (!history || frame < 0 || frame > WF_MAX_POSITION)
        return;
    history->audio.first = frame;
    history->audio.end = frame;
    history->audio.identity = atomic_fetch_add(&started, 1) + 1;
}

void wf_history_trim(wf_history *history, int64_t frames)
{
    if (!history || frames < 0)
        return;
    wf_audio *audio = &history->audio;
    const size_t frame_bytes = audio->channels * sizeof(float);
    audio->first += MIN(frames, audio->end - audio->first);
    /* The part of the ring that is not in use runs from the newest frame round to the oldest. */
    for (int64_t at = audio->end, run; at < audio->first + audio->capacity; at += run) {
        run = MIN(audio->first + audio->capacity - at, audio->capacity - at % audio->capacity);
        release_pages(history->samples + at % audio->capacity * audio->channels, (size_t)run * frame_bytes);
    }
}

wf_audio wf_history_audio(const wf_history *history)
{
    if (!history)
        return wf_audio_of(NULL, 0, 0);
    return history->audio;
}

void wf_history_destroy(wf_history *history)
{
    free(history);
}
