/* The newest audio of one timeline, and where input was lost in it. */
#ifndef WF_APP_AUDIO_STORE_H
#define WF_APP_AUDIO_STORE_H

#include <wavefall/audio.h>

#include "gaps.h"
#include "problem.h"

/* All zeros is a closed one. */
typedef struct {
    wf_history *history;
    gap_list gaps;
} audio_store;

bool audio_store_open(audio_store *store, uint32_t channels, int64_t capacity, problem *error);

/* Empties it. The next frame that is added has this number. */
void audio_store_restart(audio_store *store, int64_t frame);

/* A gap becomes silence in the history. */
void audio_store_append(audio_store *store, chunk c);

void audio_store_close(audio_store *store);

#endif
