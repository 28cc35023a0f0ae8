#include "spectrogram_input.h"

#include <stdlib.h>

#include "navigation.h"
#include "values.h"

#define NARROWEST_FIT_DB 30.0

/* These are in points. A drag that is nearly level selects every frequency. */
enum { EDGE_REACH = 5, LEVEL_DRAG = 4 };

/* Returns the lane at this height, or the nearest. */
static box lane_near(const spectrogram_layout *l, int32_t y)
{
    const int32_t lane = (y - l->plot.y) * (int32_t)l->lanes / l->plot.h;
    return lane_at(l, (uint32_t)CLAMP(lane, 0, (int32_t)l->lanes - 1));
}

static double seconds_at(const spectrogram *s, int32_t x)
{
    const box plot = s->layout.plot;
    return waterfall_seconds(&s->waterfall, CLAMP(x - plot.x + 0.5, 0, plot.w));
}

static double hz_at(const spectrogram *s, box lane, int32_t y)
{
    return wf_axis_hz(&s->waterfall.geometry.axis, spot_in(lane, lane.x, y).y);
}

static void swap(double *a, double *b)
{
    const double was_a = *a;
    *a = *b;
    *b = was_a;
}

/* Returns the drag of whichever of the selection's edges are at this point. It has no edges if none is. */
static spectrogram_drag grip_edges(const view *v, const painter *p, int32_t x, int32_t y)
{
    const spectrogram *s = v->state;
    const selection *selected = &v->context->timeline->selection;
    spectrogram_drag drag = {.kind = DRAG_EDGES, .lane = lane_near(&s->layout, y), .held = *selected};
    if (!selected->is_made)
        return drag;
    const int32_t reach = px(p, EDGE_REACH), left = x_of_time(s, selected->from_s),
                  right = x_of_time(s, selected->to_s);
    const int32_t top = y_of_hz(s, drag.lane, selected->high_hz),
                  bottom = y_of_hz(s, drag.lane, selected->low_hz);
    if (!box_holds(box_inset((box){left, top, right - left + 1, bottom - top + 1}, -reach, -reach), x, y))
        return drag;

    if (MIN(abs(x - left), abs(x - right)) <= reach)
        drag.edges |= EDGE_TIME;
    if (MIN(abs(y - top), abs(y - bottom)) <= reach)
        drag.edges |= EDGE_FREQUENCY;
    if (abs(x - left) < abs(x - right))
        swap(&drag.held.from_s, &drag.held.to_s);
    if (abs(y - bottom) < abs(y - top))
        swap(&drag.held.low_hz, &drag.held.high_hz);
    return drag;
}

static void press(view *v, const gesture *g, const painter *p)
{
    spectrogram *s = v->state;
    const spectrogram_layout *l = &s->layout;
    s->drag = grip_edges(v, p, g->x, g->y);
    if (box_holds(l->colour_bar, g->x, g->y)) {
        s->drag.kind = DRAG_LEVELS;
    } else if (!box_holds(l->plot, g->x, g->y)) {
        s->drag.kind = DRAG_NOTHING;
    } else if (g->modifiers & WITH_SHIFT) {
        s->drag.kind = DRAG_NEW_SELECTION;
        s->drag.held = (selection){.from_s = seconds_at(s, g->x), .low_hz = hz_at(s, s->drag.lane, g->y)};
        timeline_select(v->context->timeline, 0, 0, 0, 0);
    } else if (s->drag.edges == 0) {
        s->drag.kind = DRAG_VIEW;
    }
}

static void drag_selection(view *v, const gesture *g, const painter *p)
{
    const spectrogram *s = v->state;
    const bool is_new = s->drag.kind == DRAG_NEW_SELECTION;
    selection moved = s->drag.held;
    if (is_new || s->drag.edges & EDGE_TIME)
        moved.to_s = seconds_at(s, g->x);
    if (is_new || s->drag.edges & EDGE_FREQUENCY)
        moved.high_hz = hz_at(s, s->drag.lane, g->y);
    if (is_new && abs(g->y - g->start_y) < px(p, LEVEL_DRAG)) {
        moved.low_hz = s->waterfall.geometry.axis.low_hz;
        moved.high_hz = s->waterfall.geometry.axis.high_hz;
    }
    timeline_select(v->context->timeline, moved.from_s, moved.to_s, moved.low_hz, moved.high_hz);
}

static void turn_wheel(view *v, gesture g)
{
    const spectrogram_layout *l = &((const spectrogram *)v->state)->layout;
    if (box_holds(l->colour_bar, g.x, g.y)) {
        handle_level_axis(v, &g, l->colour_bar);
        return;
    }
    if (box_holds(l->frequencies, g.x, g.y) || box_holds(l->side, g.x, g.y))
        g.modifiers |= WITH_CTRL;
    view_navigate(v, navigation_of(&g, lane_near(l, g.y)));
}

void spectrogram_handle_gesture(view *v, const gesture *g, const painter *p)
{
    spectrogram *s = v->state;
    if (s->waterfall.geometry.lanes == 0)
        return;
    if (g->kind == GESTURE_WHEEL) {
        turn_wheel(v, *g);
        return;
    }
    if (g->kind == GESTURE_PRESS)
        press(v, g, p);

    const bool is_plain_press = s->drag.kind == DRAG_VIEW || s->drag.kind == DRAG_EDGES;
    if (s->drag.kind == DRAG_LEVELS && g->kind == GESTURE_DOUBLE_CLICK)
        spectrogram_fit_range(v, 0);
    else if (s->drag.kind == DRAG_LEVELS)
        handle_level_axis(v, g, s->layout.colour_bar);
    else if (is_plain_press && g->kind == GESTURE_CLICK)
        timeline_point(v->context->timeline, seconds_at(s, g->x));
    else if (s->drag.kind == DRAG_VIEW)
        view_navigate(v, navigation_of(g, s->drag.lane));
    else if (s->drag.kind != DRAG_NOTHING && g->kind == GESTURE_DRAG)
        drag_selection(v, g, p);

    if (g->kind != GESTURE_PRESS && g->kind != GESTURE_DRAG)
        s->drag.kind = DRAG_NOTHING;
}

void spectrogram_navigate(view *v, navigation n)
{
    navigate_time(v, n);
    navigate_frequency(v, n);
}

pointer_shape spectrogram_hover(view *v, const painter *p)
{
    static const pointer_shape shapes[] = {
        POINTER_ARROW, [EDGE_TIME] = POINTER_SIDEWAYS, [EDGE_FREQUENCY] = POINTER_UP_AND_DOWN,
        [EDGE_TIME | EDGE_FREQUENCY] = POINTER_MOVE};
    const spectrogram *s = v->state;
    const int32_t x = v->pointer_x, y = v->pointer_y;
    if (s->waterfall.geometry.lanes == 0)
        return POINTER_ARROW;
    if (box_holds(s->layout.colour_bar, x, y))
        return POINTER_UP_AND_DOWN;
    if (!box_holds(s->layout.plot, x, y))
        return POINTER_ARROW;
    timeline *t = v->context->timeline;
    t->cursor_s = seconds_at(s, x);
    t->cursor_hz = hz_at(s, lane_near(&s->layout, y), y);
    return shapes[grip_edges(v, p, x, y).edges];
}

void spectrogram_select_view(view *v, int32_t unused)
{
    (void)unused;
    const waterfall *w = &((const spectrogram *)v->state)->waterfall;
    if (w->geometry.lanes > 0)
        timeline_select(v->context->timeline, waterfall_seconds(w, 0),
                        waterfall_seconds(w, w->geometry.width), w->geometry.axis.low_hz,
                        w->geometry.axis.high_hz);
}

void spectrogram_fit_range(view *v, int32_t unused)
{
    (void)unused;
    const spectrogram *s = v->state;
    level_fit fit;
    if (shading_fit(&s->shading, &s->waterfall, &fit)) {
        const double high_db = CLAMP(ceil(fit.peak_db), fit.range.low + NARROWEST_FIT_DB, HIGHEST_LEVEL_DB);
        view_choose(v, SETTING(range), label_of("%.0f:%.0f", fit.range.low + 0, high_db + 0).text);
    } else {
        notices_post(v->context->notices, SEVERITY_PLAIN, "There is only silence in view.");
    }
}
