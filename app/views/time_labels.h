/* How a pane tells the time: from a file's start, back from now or from a pause, or by the clock. */
#ifndef WF_VIEWS_TIME_LABELS_H
#define WF_VIEWS_TIME_LABELS_H

#include "axes.h"
#include "timeline.h"

typedef struct {
    const timeline *timeline;
    double from_s, to_s; /* The plot's two edges are at these times. */
    bool wants_clock;    /* A file has no clock, and ignores this. */
} time_labels;

/* Whether the labels stay the same while the plot moves. */
bool time_labels_stand_still(const time_labels *labels);

label time_labels_moment(const time_labels *labels, double seconds, int32_t decimals);

/* `b` is below the plot and as wide. */
void draw_time_labels(const painter *p, box b, const time_labels *labels);

#endif
