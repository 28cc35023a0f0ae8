/* What the window plays: a part of the audio, and the generator. */
#ifndef WF_COMMANDS_SOUND_CONTROL_H
#define WF_COMMANDS_SOUND_CONTROL_H

#include "generator.h"
#include "notices.h"
#include "playback.h"
#include "timeline.h"

#define SLOW_SPEED 0.1

/* One is silent if all but its first two fields are zero. */
typedef struct {
    notices *notices;
    timeline *timeline;

    play_request play;
    uint32_t playhead_serial; /* The sound began at this one of the timeline's playheads. */
    generator_request generator;
    bool is_generating;
} sound_control;

/* Starts to play at this speed, or stops. */
void sound_control_toggle(sound_control *control, double speed);

/* Follows the timeline, on which others may have stopped the sound or moved the playhead. */
void sound_control_update(sound_control *control, wf_mix played);

/* The view follows the playhead, unless the user is holding it. */
void sound_control_absorb_playback(sound_control *control, const play_report *report, bool is_view_held);

void sound_control_generate(sound_control *control, signal_spec signal);
/* Returns false if the generator has just failed. */
bool sound_control_absorb_generator(sound_control *control, const generator_report *report);

#endif
