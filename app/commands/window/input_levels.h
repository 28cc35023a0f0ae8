/* The level meter of each channel of the input. A file's meters stand for all of it. */
#ifndef WF_COMMANDS_INPUT_LEVELS_H
#define WF_COMMANDS_INPUT_LEVELS_H

#include "input_manager.h"
#include "level_meters.h"

typedef struct {
    level_meter meters[WF_MAX_CHANNELS];
    wf_meter whole_file[WF_MAX_CHANNELS];
    double heard_s;   /* There last was some signal at this time, or else the input changed then. */
    double clipped_s; /* A sample last clipped at this time. */
} input_levels;

void input_levels_reset(input_levels *levels);
void input_levels_clear_clipping(input_levels *levels);

/* `heard` covers the audio since the last call. */
void input_levels_absorb(input_levels *levels, const input_report *in, const wf_meter *heard, double now);

#endif
