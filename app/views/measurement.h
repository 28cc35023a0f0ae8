/* Keeps a view's readings up to date. It measures a live stream as it comes, and otherwise the selection or
 * the stretch of time in view. */
#ifndef WF_VIEWS_MEASUREMENT_H
#define WF_VIEWS_MEASUREMENT_H

#include "measure_task.h"
#include "view.h"

/* What a view wants measured. */
typedef struct {
    wf_measure_spec spec;    /* The time constant and the calibrations are filled in from the settings. */
    reading_options options; /* So is the period. */
    bool holds_peaks;

    /* A cumulative measurement, such as Leq, keeps running while its view is hidden. It covers the input
     * since the last reset, as far as the history has it. */
    bool is_cumulative;
    double window_s; /* A live one that is not cumulative starts this much earlier than its average needs. */
} measurement_plan;

typedef struct {
    task *live, *past;
    audio_range stream;       /* The live task measures this, or its newer part. */
    int64_t cumulative_start; /* The measurement became cumulative here. It is negative while it is not. */

    /* These are the readings on show, and what they answer. */
    readings readings;
    measure_request request;
    uint32_t store;
    bool is_live;
} measurement;

bool measurement_open(measurement *m, view *v, error_text *error);
void measurement_close(measurement *m);

void measurement_update(measurement *m, view *v, const measurement_plan *plan);
/* Returns whether there are new readings. */
bool measurement_receive(measurement *m, view *v);

/* Whether the readings answer what the view now wants. */
bool measurement_is_current(const measurement *m, const view *v);

bool measurement_is_calibrated(const measurement *m, uint32_t lane);
/* Gives a lane's unit, such as "dB SPL (A)". */
label measurement_unit(const measurement *m, uint32_t lane);
/* Says what was measured and how a lane is calibrated. `period` may be NULL, or else replaces the first. */
label measurement_about(const measurement *m, const view *v, uint32_t lane, const char *period);

#endif
