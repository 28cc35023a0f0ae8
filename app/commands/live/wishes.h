/* What the window asks of the analysis thread. A serial that changes asks for the thing again. */
#ifndef WF_COMMANDS_WISHES_H
#define WF_COMMANDS_WISHES_H

#include <wavefall/measure.h>

#include "calibration.h"
#include "output/recorder.h"

/* The columns that the window shows. */
typedef struct {
    uint32_t serial; /* a new one has every column analysed again */
    uint32_t tape;
    wf_stft_spec spec;
    bool pitch;
    wf_grid grid;
    uint32_t width; /* zero for no view */
    bool hidden;
    bool follows; /* it ends at the newest sample, not at column `right` */
    int64_t right;
} view;

/* Frames of a tape, as far as it has them. Without any, it asks to stop. */
typedef struct {
    uint32_t serial, tape;
    int64_t from, to;
} excerpt;

typedef struct {
    excerpt part;
    double low_hz, high_hz;
} survey_wish;

typedef struct {
    excerpt part;
    double speed;
} play_wish;

typedef struct {
    excerpt part;
    path name;
} save_wish;

/* A measurement: of an excerpt, or of a stream from `part.from` on if `part.to` is INT64_MAX. */
typedef struct {
    excerpt part;
    wf_measure_spec spec;
    lane_calibrations calibrations; /* Their responses outlive the thread. */
    bool hold;

    /* These only say how to read it, as do the parts of the spec that wf_measure_retune takes. */
    uint32_t tuning; /* a serial for those */
    bool shown, density;
    uint32_t smoothing;
    wf_period period;
} gauge_wish;

enum { GAUGE_SPECTRUM, GAUGE_METERS, GAUGE_EXCERPT, GAUGES };

typedef struct {
    uint32_t tape; /* zero while the scope is hidden */
    int64_t end;   /* or INT64_MAX for the newest frame */
    double span;
    wf_mix mix;
} scope_wish;

typedef struct {
    uint32_t serial;
    signal_spec signal; /* of kind SIGNAL_OFF for none */
} generator_wish;

typedef struct {
    uint32_t input_serial;
    input_spec input;
    uint32_t clear_serial;
    view view;
    uint32_t recording_serial;
    recording recording; /* no name stops it */
    survey_wish survey;
    play_wish play;
    save_wish save;
    gauge_wish gauges[GAUGES];
    scope_wish scope;
    generator_wish generator;
    double frame_s; /* how often to report */
    bool resting;   /* nobody is watching anything move, so a few times a second will do */
} wishes;

/* What came of a pass over one of them. */
enum {
    PROGRESS_CHANGED = 1, /* there is something new to show */
    PROGRESS_BUSY = 2,    /* there is more to do before the next display frame */
};
typedef uint32_t progress;

#endif
