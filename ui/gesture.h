/* Tells clicks, double clicks and drags apart. */
#ifndef WF_UI_GESTURE_H
#define WF_UI_GESTURE_H

#include "canvas.h"
#include "events.h"

typedef enum {
    GESTURE_NONE,
    GESTURE_PRESS,
    GESTURE_DRAG,
    GESTURE_CLICK,
    GESTURE_DOUBLE_CLICK,
    GESTURE_DROP,
    GESTURE_WHEEL
} gesture_kind;

typedef struct {
    gesture_kind kind;
    int32_t x, y;
    int32_t start_x, start_y; /* The button went down here. */
    int32_t step_x, step_y;   /* A drag has come this far since its last gesture. */
    int32_t modifiers;        /* These were held when the button went down, or the wheel turned. */
    double up, right;         /* The wheel has turned this many steps. */
} gesture;

/* A zeroed tracker has no button held. */
typedef struct {
    bool is_pressed, has_moved;
    bool follows_click; /* Two quick drags from one place are no double click. */
    gesture last;
} gesture_tracker;

/* A press that moves fewer than `shake` pixels is a click. */
gesture gesture_track(gesture_tracker *tracker, const ui_event *event, int32_t shake);

/* A place within a plot, or a way across it, as shares of its width from the left and of its height from the
 * bottom. */
typedef struct {
    double x, y;
} spot;

/* A point outside the plot gives the nearest place within it. */
spot spot_in(box plot, int32_t x, int32_t y);

/* These say what a gesture on a plot asks for. */

/* Returns the doublings to zoom in by, which is zero if the wheel is panning. */
double gesture_zoom(const gesture *g);
/* Returns how far the view moves, for a drag, a sideways wheel or a wheel with Shift. */
spot gesture_pan(const gesture *g, box plot);

#endif
