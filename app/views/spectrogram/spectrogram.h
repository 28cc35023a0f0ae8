/* The state of a spectrogram, for the files of this folder. */
#ifndef WF_VIEWS_SPECTROGRAM_H
#define WF_VIEWS_SPECTROGRAM_H

#include <math.h>

#include "autofocus.h"
#include "column_task.h"
#include "samples_task.h"
#include "selection_task.h"
#include "shading.h"
#include "side_spectrum.h"
#include "time_labels.h"
#include "view.h"

typedef struct {
    box frequencies, plot, colour_bar;
    box side; /* The side spectrum goes here. It has no width in a figure or a narrow pane. */
    uint32_t lanes;
    int32_t lane_gap;
} spectrogram_layout;

/* A set of these says which of a selection's edges follow the pointer. */
enum { EDGE_TIME = 1, EDGE_FREQUENCY = 2 };

typedef struct {
    enum { DRAG_NOTHING, DRAG_VIEW, DRAG_LEVELS, DRAG_NEW_SELECTION, DRAG_EDGES } kind;
    box lane;
    uint32_t edges;
    selection held; /* `from_s` and `low_hz` stay put, and the other two move if their edge does. */
} spectrogram_drag;

typedef struct {
    task *columns, *selection, *waveform;
    uint32_t store;
    spectrogram_layout layout;

    waterfall waterfall;
    bool has_blanks; /* Some columns in view have not even been sketched. */
    autofocus focus;
    shading shading;

    uint32_t selection_serial; /* The statistics were asked for this selection. */
    selection_stats stats;     /* It has no mean until they have come. */
    samples_result wave;       /* It has no lanes unless the view is short enough to show its cycles. */

    spectrogram_drag drag;
    drawn_side_spectrum drawn_side;
} spectrogram;

static inline tuning tuning_of(const view *v)
{
    return (tuning){.shown = v->settings->pitch, .a4_hz = v->settings->a4_hz};
}

static inline time_labels time_labels_of(const view *v)
{
    const waterfall *w = &((const spectrogram *)v->state)->waterfall;
    return (time_labels){.timeline = v->context->timeline,
                         .from_s = waterfall_seconds(w, 0),
                         .to_s = waterfall_seconds(w, w->geometry.width),
                         .wants_clock = v->settings->time_axis == TIME_CLOCK};
}

static inline box lane_at(const spectrogram_layout *l, uint32_t lane)
{
    return lane_box(l->plot, l->lanes, lane, l->lane_gap);
}

/* These two give the pixel of a time, and of a frequency within a lane. */

static inline int32_t x_of_time(const spectrogram *s, double seconds)
{
    return s->layout.plot.x + (int32_t)floor(waterfall_x(&s->waterfall, seconds));
}

static inline int32_t y_of_hz(const spectrogram *s, box lane, double hz)
{
    const wf_axis *axis = &s->waterfall.geometry.axis;
    const double position = wf_axis_position(axis, CLAMP(hz, axis->low_hz, axis->high_hz));
    return lane.y + (int32_t)lround((1 - position) * lane.h);
}

#endif
