/* Which input the window wants, and what has become of that. */
#ifndef WF_COMMANDS_INPUT_CONTROL_H
#define WF_COMMANDS_INPUT_CONTROL_H

#include "calibration_control.h"
#include "devices/device_monitor.h"
#include "input_manager.h"

/* One is idle if all but its first three fields are zero. */
typedef struct {
    notices *notices;
    autosave *saved;
    calibration_control *calibration;

    input_request request;
    input_report report;
    device_list devices;
    bool wants_ultrasound;  /* Some pane has the Ultrasound preset. */
    input_spec last_other;  /* The last file or test signal stays in the input list. */
    uint32_t chosen_serial; /* The user has picked this request's input, which is remembered if it opens. */
    bool may_use_demo;      /* No input was named, and none has opened yet. */
    error_text demo_reason; /* The demo stands in for a microphone, for this reason. */
} input_control;

/* Asks for an input. */
void input_control_switch(input_control *control, input_spec spec);
/* Does the same for one that the user has picked. */
void input_control_choose(input_control *control, const input_spec *spec);

/* These open the same input again in another format. */
void input_control_set_rate(input_control *control, uint32_t rate);
void input_control_set_channels(input_control *control, uint32_t channels);
/* Raises the rate as far as that helps, or says why the input holds no ultrasound. */
void input_control_reach_for_ultrasound(input_control *control);

typedef enum { INPUT_IS_SAME, INPUT_HAS_CHANGED, INPUT_HAS_OPENED } input_change;

input_change input_control_absorb(input_control *control, const input_report *report);

#endif
