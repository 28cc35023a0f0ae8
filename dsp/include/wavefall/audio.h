/* Audio on a timeline: a view of samples, and a history that keeps the newest ones. */
#ifndef WAVEFALL_AUDIO_H
#define WAVEFALL_AUDIO_H

#include <stddef.h>
#include <stdint.h>

#include <wavefall/status.h>

#define WF_MAX_CHANNELS 64

/* Frames `first` up to `end` of interleaved audio; all other time is silence. Frame t is at
 * samples[t % capacity * channels]. Analysis takes a sample that is NaN, infinite or beyond 1e15 as zero. */
typedef struct {
    const float *samples;
    uint32_t channels;
    int64_t first;
    int64_t end;
    int64_t capacity;
    uint64_t identity; /* nonzero promises that a frame never changes, so that a device may keep its copy */
} wf_audio;

/* A view of a plain array, which starts at time zero. */
wf_audio wf_audio_of(const float *samples, int64_t frames, uint32_t channels);

/* Where a frame is that the audio holds. Lowers `frames` to as many from there on as lie side by side. */
static inline const float *wf_audio_run(const wf_audio *audio, int64_t frame, int64_t *frames)
{
    const int64_t position = frame % audio->capacity;
    if (*frames > audio->capacity - position)
        *frames = audio->capacity - position;
    return audio->samples + position * audio->channels;
}

/* How many of `count` samples analysis would take as zero. */
size_t wf_count_unusable(const float *samples, size_t count);

/* For one thread at a time. */
typedef struct wf_history wf_history;

/* Keeps the last `capacity` frames, bit for bit. Its memory becomes resident as it fills. */
wf_status wf_history_create(uint32_t channels, int64_t capacity, wf_history **history);

/* Allocates nothing. */
void wf_history_append(wf_history *history, const float *samples, int64_t frames);

/* Empties it. The next frame appended is number `frame`. */
void wf_history_restart(wf_history *history, int64_t frame);

/* Forgets up to that many of the oldest frames and gives their memory back. */
void wf_history_trim(wf_history *history, int64_t frames);

/* Valid until the history changes. */
wf_audio wf_history_audio(const wf_history *history);

/* Accepts NULL. */
void wf_history_destroy(wf_history *history);

#endif
