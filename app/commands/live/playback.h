/* Plays an excerpt of a tape. */
#ifndef WF_COMMANDS_PLAYBACK_H
#define WF_COMMANDS_PLAYBACK_H

#include "output/player.h"
#include "reader.h"
#include "shelf.h"
#include "wishes.h"

typedef struct {
    uint32_t serial;
    bool playing;
    double frame; /* the one being heard */
    error_text error;
} play_news;

/* All zeros but `device` is an idle one. */
typedef struct {
    const char *device;
    play_wish wish;
    int64_t position;
    reader reader;
    player *player;
    play_news news;
} playback;

/* Plays the channel that `mix` shows, or else the first two. */
progress playback_advance(playback *p, const play_wish *w, wf_mix mix, const shelf *tapes);

void playback_close(playback *p);

#endif
