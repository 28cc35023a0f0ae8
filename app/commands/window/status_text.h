/* What the window says about its state: the status line, and the most pressing notice. */
#ifndef WF_COMMANDS_STATUS_TEXT_H
#define WF_COMMANDS_STATUS_TEXT_H

#include "analysis_health.h"
#include "input_control.h"
#include "input_levels.h"
#include "output_control.h"

typedef struct {
    const view *focused;
    const input_control *input;
    const input_levels *levels;
    const output_control *output;
    const analysis_health *health;
} status_sources;

void write_status_line(status_field fields[STATUS_FIELDS], const status_sources *sources);

/* The notice is empty if there is nothing to say. */
notice most_pressing_notice(const status_sources *sources);

#endif
