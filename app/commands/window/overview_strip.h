/* The strip that shows the whole timeline, and the part of it that is in view. */
#ifndef WF_COMMANDS_OVERVIEW_STRIP_H
#define WF_COMMANDS_OVERVIEW_STRIP_H

#include "gesture.h"
#include "painter.h"
#include "timeline.h"

typedef struct {
    box area;
    double grip_s; /* While the strip is dragged, the middle of the view is this far after the pointer. */
} overview_strip;

void overview_strip_handle(overview_strip *strip, timeline *t, const gesture *g);
void draw_overview_strip(const overview_strip *strip, const painter *p, const timeline *t);

#endif
