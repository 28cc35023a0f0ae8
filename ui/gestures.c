#include "gestures.h"

#include <math.h>
#include <stdlib.h>

#include "overview.h"

#define DOUBLINGS_A_STEP 0.5
#define PAN_A_STEP 0.1

enum { SHAKE = 4 }; /* a press that moves less than this is a click */

/* The lane at that height, or the nearest. */
static box lane_near(const painter *p, const layout *l, const scene *s, int32_t y)
{
    if (s->view != VIEW_SPECTROGRAM)
        return l->graph;
    const uint32_t lanes = s->waterfall.geometry.lanes;
    const int32_t lane = (y - l->plot.y) * (int32_t)lanes / l->plot.h;
    return lane_box(l->plot, lanes, (uint32_t)CLAMP(lane, 0, (int32_t)lanes - 1),
                    lane_gap(p, l->plot, lanes));
}

static spot spot_in(box lane, int32_t x, int32_t y)
{
    return (spot){CLAMP((x - lane.x + 0.5) / lane.w, 0, 1), CLAMP(1 - (y - lane.y + 0.5) / lane.h, 0, 1)};
}

static ui_request turn_wheel(const painter *p, const layout *l, const scene *s, const ui_event *event)
{
    const bool on_axis = s->view == VIEW_SPECTROGRAM && (box_holds(l->frequencies, event->x, event->y) ||
                                                         box_holds(l->spectrum, event->x, event->y));
    if (!on_axis && !box_holds(box_union(l->graph, l->overview), event->x, event->y))
        return (ui_request){0};
    if (event->key & WITH_SHIFT || fabs(event->right) > fabs(event->up))
        return (ui_request){ACT_PAN, .by.x = PAN_A_STEP * (event->right - event->up)};
    ui_request zoom = {ACT_ZOOM, .at = spot_in(lane_near(p, l, s, event->y), event->x, event->y)};
    *(on_axis || event->key & WITH_CTRL ? &zoom.by.y : &zoom.by.x) = DOUBLINGS_A_STEP * event->up;
    if (box_holds(l->overview, event->x, event->y))
        zoom.at.x = (double)NAN;
    return zoom;
}

static ui_request drag(gesture *g, const painter *p, const layout *l, const scene *s, const ui_event *event)
{
    const int32_t right = event->x - g->x, up = g->y - event->y;
    g->moved |= abs(right) + abs(up) >= px(p, SHAKE);
    if (g->kind == DRAG_OVERVIEW)
        return (ui_request){ACT_JUMP, .at.x = overview_seconds(l->overview, s, event->x) + g->grip_s};
    if (g->kind == DRAG_SELECT) {
        const spot from = spot_in(g->lane, g->x, g->y), to = spot_in(g->lane, event->x, event->y);
        /* A level drag takes every frequency. */
        const bool flat = abs(up) < px(p, SHAKE);
        return (ui_request){ACT_SELECT, .at = {from.x, flat ? 0 : from.y},
                            .by = {g->moved ? to.x - from.x : 0, flat ? 1 : to.y - from.y}};
    }
    if (!g->moved)
        return (ui_request){0};
    g->x = event->x;
    g->y = event->y;
    return (ui_request){ACT_PAN, .by = {-(double)right / g->lane.w, -(double)up / g->lane.h}};
}

static ui_request press(gesture *g, const painter *p, const layout *l, const scene *s, const ui_event *event)
{
    const bool doubled = event->clicks == 2 && !g->moved;
    *g = (gesture){.lane = lane_near(p, l, s, event->y), .x = event->x, .y = event->y, .doubled = doubled};
    if (box_holds(l->overview, event->x, event->y)) {
        const waterfall *w = &s->waterfall;
        const double seconds = overview_seconds(l->overview, s, event->x), x = waterfall_x(w, seconds);
        g->kind = DRAG_OVERVIEW;
        g->grip_s =
            x >= 0 && x <= w->geometry.width ? waterfall_seconds(w, w->geometry.width / 2.0) - seconds : 0;
    } else if (box_holds(s->view == VIEW_SPECTROGRAM ? l->plot : l->graph, event->x, event->y)) {
        g->kind = event->key & WITH_SHIFT && s->view == VIEW_SPECTROGRAM ? DRAG_SELECT : DRAG_PAN;
    }
    return g->kind ? drag(g, p, l, s, event) : (ui_request){0};
}

ui_request gesture_handle(gesture *g, const painter *p, const layout *l, const scene *s,
                          const ui_event *event)
{
    const bool clicked = g->kind == DRAG_PAN && !g->moved;
    if (event->kind == EVENT_RELEASE || s->waterfall.geometry.lanes == 0)
        g->kind = DRAG_NONE;
    if (s->waterfall.geometry.lanes == 0)
        return (ui_request){0};
    switch (event->kind) {
    case EVENT_WHEEL:
        return g->kind ? (ui_request){0} : turn_wheel(p, l, s, event);
    case EVENT_PRESS:
        return press(g, p, l, s, event);
    case EVENT_MOVE:
        return g->kind ? drag(g, p, l, s, event) : (ui_request){0};
    case EVENT_RELEASE:
        return (ui_request){!clicked     ? ACT_NONE
                            : g->doubled ? ACT_RESET
                                         : ACT_POINT,
                            .at = spot_in(g->lane, g->x, g->y)};
    default:
        return (ui_request){0};
    }
}
