#include <wavefall/audio.h>

#include <stdatomic.h>
#include <stdlib.h>

#include "failure.h"
#include "levels.h"
#include "pages.h"

struct wf_history {
    wf_audio audio;
    float samples[];
};

wf_audio wf_audio_of(const float *samples, int64_t frames, uint32_t channels)
{
    return (wf_audio){.samples = samples, .channels = channels, .end = frames, .capacity = MAX(frames, 1)};
}

VECTORISED size_t wf_count_unusable(const float *samples, size_t count)
{
    size_t unusable = 0;
    for (size_t i = 0; i < count; i++)
        unusable += !is_usable(samples[i]);
    return unusable;
}

wf_status wf_history_create(uint32_t channels, int64_t capacity, wf_history **history)
{
    *history = NULL;
    if (channels < 1 || channels > WF_MAX_CHANNELS || capacity < 1 || capacity > INT64_C(1) << 40)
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
    history->audio.first = history->audio.end = frame;
    history->audio.identity = ++started;
}

void wf_history_trim(wf_history *history, int64_t frames)
{
    wf_audio *audio = &history->audio;
    const size_t frame_bytes = audio->channels * sizeof(float);
    audio->first = MIN(audio->first + frames, audio->end);
    /* The part of the ring that is not in use runs from the newest frame round to the oldest. */
    for (int64_t at = audio->end, run; at < audio->first + audio->capacity; at += run) {
        run = MIN(audio->first + audio->capacity - at, audio->capacity - at % audio->capacity);
        release_pages(history->samples + at % audio->capacity * audio->channels, (size_t)run * frame_bytes);
    }
}

wf_audio wf_history_audio(const wf_history *history)
{
    return history->audio;
}

void wf_history_destroy(wf_history *history)
{
    free(history);
}
