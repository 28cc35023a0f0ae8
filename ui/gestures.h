/* Turns the pointer's work on the plot and the overview into requests. */
#ifndef WF_UI_GESTURES_H
#define WF_UI_GESTURES_H

#include "events.h"
#include "layout.h"

/* All zeros is one with no button held. */
typedef struct {
    enum { DRAG_NONE, DRAG_PAN, DRAG_SELECT, DRAG_OVERVIEW } kind;
    box lane;     /* where it began */
    int32_t x, y; /* where a selection began, or where a pan has got to */
    bool moved;
    bool doubled;  /* it follows a click; quick drags from one place are no double click */
    double grip_s; /* from the pointer to the middle of the overview's frame */
} gesture;

ui_request gesture_handle(gesture *g, const painter *p, const layout *l, const scene *s,
                          const ui_event *event);

#endif
