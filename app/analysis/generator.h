/* Plays the test signal that the window asks for. */
#ifndef WF_ANALYSIS_GENERATOR_H
#define WF_ANALYSIS_GENERATOR_H

#include "output/player.h"
#include "task_type.h"

typedef struct {
    uint32_t serial;
    signal_spec signal; /* One of kind SIGNAL_OFF stops the sound. */
} generator_request;

typedef struct {
    uint32_t serial;
    bool is_playing;
    error_text error;
} generator_report;

/* A zeroed one is silent. */
typedef struct {
    player *player;
    generator_report report;
} generator;

progress generator_advance(generator *g, const generator_request *request, const char *device);

#endif
