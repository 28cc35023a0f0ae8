/* Audio lies on a timeline of frames. A frame is one sample of each channel, and full scale is 1. A wf_audio
 * is a view of such frames, and a wf_history keeps the newest ones of a stream. */
#ifndef WAVEFALL_AUDIO_H
#define WAVEFALL_AUDIO_H

#include <stddef.h>
#include <stdint.h>

#include <wavefall/status.h>

#define WF_MAX_CHANNELS 64

/* No frame or column may lie further from time zero than this many samples: 5 years at 48 kHz. */
#define WF_MAX_POSITION INT64_C(8000000000000)

/* A view holds frames `first` up to `end` of interleaved audio, and all other time is silence. It does not
 * own the samples. Analysis takes a sample that is NaN, infinite or beyond 1e15 as zero. */
typedef struct {
    const float *samples; /* Frame t starts at samples[t % capacity * channels]. */
    uint32_t channels;    /* There are 1 to WF_MAX_CHANNELS. */
    int64_t first;        /* This is never negative. */
    int64_t end;
    int64_t capacity; /* The array has room for this many frames: at least 1, and at least end - first. */

    /* Views with the same identity promise that a frame never changes, so that a device may keep its copy.
     * Zero promises nothing. */
    uint64_t identity;
} wf_audio;

/* Returns a view of a plain array, which starts at time zero. Bad arguments give an empty view without
 * channels, which every plan refuses. */
WF_API wf_audio wf_audio_of(const float *samples, int64_t frames, uint32_t channels);

/* Returns the address of a frame that the audio holds, and lowers `frames` to as many from there on as lie
 * side by side in memory. Bad arguments give NULL and no frames. */
static inline const float *wf_audio_run(const wf_audio *audio, int64_t frame, int64_t *frames)
{
    if (!frames)
        return NULL;
    if (!audio || !audio->samples || audio->capacity < 1 || frame < 0) {
        *frames = 0;
        return NULL;
    }
    const int64_t position = frame % audio->capacity;
    if (*frames > audio->capacity - position)
        *frames = audio->capacity - position;
    return audio->samples + position * audio->channels;
}

/* Returns how many of `count` samples analysis would take as zero. */
WF_API size_t wf_count_unusable(const float *samples, size_t count);

/* A history is for one thread at a time. */
typedef struct wf_history wf_history;

/* Makes an empty history that keeps the last `capacity` frames, bit for bit. The capacity is 1 to 2^40. Its
 * memory becomes resident as it fills. */
WF_API wf_status wf_history_create(uint32_t channels, int64_t capacity, wf_history **history);

/* Adds interleaved frames at the end, and drops the oldest ones if there is no room. It allocates nothing. */
WF_API void wf_history_append(wf_history *history, const float *samples, int64_t frames);

/* Empties the history and gives it a new identity. The next frame appended is number `frame`, which is from 0
 * to WF_MAX_POSITION. */
WF_API void wf_history_restart(wf_history *history, int64_t frame);

/* Forgets up to that many of the oldest frames, and gives their memory back to the system. */
WF_API void wf_history_trim(wf_history *history, int64_t frames);

/* Returns a view that is valid until the history changes. NULL gives an empty view without channels. */
WF_API wf_audio wf_history_audio(const wf_history *history);

/* This accepts NULL. */
WF_API void wf_history_destroy(wf_history *history);

#endif
