/* Plays the test signal that the window wishes for. */
#ifndef WF_COMMANDS_GENERATOR_H
#define WF_COMMANDS_GENERATOR_H

#include "output/player.h"
#include "wishes.h"

typedef struct {
    uint32_t serial;
    bool playing;
    error_text error;
} generator_news;

/* All zeros is a silent one. */
typedef struct {
    player *player;
    generator_news news;
} generator;

progress generator_advance(generator *g, const generator_wish *w, const char *device);

#endif
