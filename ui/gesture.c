#include "gesture.h"

#include <math.h>
#include <stdlib.h>

#define DOUBLINGS_A_STEP 0.5
#define PAN_A_STEP 0.1

static gesture drag(gesture_tracker *tracker, const ui_event *event, int32_t shake)
{
    gesture *g = &tracker->last;
    tracker->has_moved |= abs(event->x - g->start_x) + abs(event->y - g->start_y) >= shake;
    if (!tracker->has_moved)
        return (gesture){0};
    g->kind = GESTURE_DRAG;
    g->step_x = event->x - g->x;
    g->step_y = event->y - g->y;
    g->x = event->x;
    g->y = event->y;
    return *g;
}

static gesture release(gesture_tracker *tracker)
{
    gesture g = tracker->last;
    tracker->is_pressed = false;
    g.kind = tracker->follows_click ? GESTURE_DOUBLE_CLICK : GESTURE_CLICK;
    if (tracker->has_moved)
        g.kind = GESTURE_DROP;
    return g;
}

gesture gesture_track(gesture_tracker *tracker, const ui_event *event, int32_t shake)
{
    gesture here = {.x = event->x,
                    .y = event->y,
                    .start_x = event->x,
                    .start_y = event->y,
                    .modifiers = event->modifiers};
    if (event->kind == EVENT_PRESS) {
        here.kind = GESTURE_PRESS;
        *tracker = (gesture_tracker){
            .is_pressed = true, .follows_click = event->clicks == 2 && !tracker->has_moved, .last = here};
        return here;
    }
    if (event->kind == EVENT_WHEEL && !tracker->is_pressed) {
        here.kind = GESTURE_WHEEL;
        here.up = event->up;
        here.right = event->right;
        return here;
    }
    if (event->kind == EVENT_MOVE && tracker->is_pressed)
        return drag(tracker, event, shake);
    if (event->kind == EVENT_RELEASE && tracker->is_pressed)
        return release(tracker);
    return (gesture){0};
}

spot spot_in(box plot, int32_t x, int32_t y)
{
    return (spot){.x = CLAMP((x - plot.x + 0.5) / plot.w, 0, 1),
                  .y = CLAMP(1 - (y - plot.y + 0.5) / plot.h, 0, 1)};
}

static bool is_wheel_panning(const gesture *g)
{
    return g->modifiers & WITH_SHIFT || fabs(g->right) > fabs(g->up);
}

double gesture_zoom(const gesture *g)
{
    if (g->kind != GESTURE_WHEEL || is_wheel_panning(g))
        return 0;
    return DOUBLINGS_A_STEP * g->up;
}

spot gesture_pan(const gesture *g, box plot)
{
    if (g->kind == GESTURE_DRAG)
        return (spot){.x = -(double)g->step_x / plot.w, .y = (double)g->step_y / plot.h};
    if (g->kind == GESTURE_WHEEL && is_wheel_panning(g))
        return (spot){.x = PAN_A_STEP * (g->right - g->up)};
    return (spot){0};
}
