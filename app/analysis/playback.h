/* Plays a range of a store. */
#ifndef WF_ANALYSIS_PLAYBACK_H
#define WF_ANALYSIS_PLAYBACK_H

#include <wavefall/stft.h>

#include "output/player.h"
#include "store_list.h"
#include "task_type.h"

typedef struct {
    uint32_t serial;
    audio_range range; /* An empty one stops the sound. */
    double speed;
    wf_mix mix; /* If this keeps its channels, the first two are played. */
} play_request;

typedef struct {
    uint32_t serial;
    bool is_playing;
    double frame; /* This frame is being heard. */
    error_text error;
} play_report;

/* A zeroed one is idle. */
typedef struct {
    play_request request;
    int64_t position;
    store_reader reader;
    player *player;
    play_report report;
} playback;

/* An empty device name is the default output. */
progress playback_advance(playback *p, const play_request *request, const store_list *stores,
                          const char *device);
void playback_close(playback *p);

#endif
