/* The newest audio of one timeline, and where input was lost in it. */
#ifndef WF_ANALYSIS_AUDIO_BUFFER_H
#define WF_ANALYSIS_AUDIO_BUFFER_H

#include <wavefall/audio.h>

#include "error_text.h"
#include "gaps.h"

/* A zeroed buffer is closed. */
typedef struct {
    wf_history *history;
    gap_list gaps;
} audio_buffer;

bool audio_buffer_open(audio_buffer *buffer, uint32_t channels, int64_t capacity, error_text *error);

/* Keeps as much of the audio as fits. On failure it stays as it was. */
bool audio_buffer_resize(audio_buffer *buffer, int64_t capacity, error_text *error);

/* Empties it. The next frame that is added has this number. */
void audio_buffer_restart(audio_buffer *buffer, int64_t frame);

/* A gap becomes silence in the history. */
void audio_buffer_append(audio_buffer *buffer, chunk c);

void audio_buffer_close(audio_buffer *buffer);

#endif
