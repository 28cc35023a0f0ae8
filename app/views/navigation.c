#include "navigation.h"

#include <math.h>

#include "values.h"

#define NARROWEST_HZ 1.0
#define NARROWEST_DB 2.0
#define SELECTION_MARGIN 0.1 /* Zooming to a selection leaves this share of it free on each side. */

void view_navigate(view *v, navigation n)
{
    const bool is_still = (n.kind == NAVIGATE_PAN || n.kind == NAVIGATE_ZOOM) && n.by.x == 0 && n.by.y == 0;
    if (is_still || v->context->timeline->store.id == 0)
        return;
    if (v->type->navigate)
        v->type->navigate(v, n);
    else
        navigate_time(v, n);
    v->context->needs_repaint = true;
}

void view_handle_gesture(view *v, const gesture *g, const painter *p)
{
    if (v->context->timeline->store.id == 0)
        return;
    if (v->type->handle_gesture)
        v->type->handle_gesture(v, g, p);
    else
        view_navigate(v, navigation_of(g, v->plot));
    v->context->needs_repaint = true;
}

navigation navigation_of(const gesture *g, box plot)
{
    if (g->kind == GESTURE_DOUBLE_CLICK)
        return (navigation){.kind = NAVIGATE_RESET};
    const double doublings = gesture_zoom(g);
    if (doublings == 0)
        return (navigation){.kind = NAVIGATE_PAN, .by = gesture_pan(g, plot)};
    navigation zoom = {.kind = NAVIGATE_ZOOM, .at = spot_in(plot, g->x, g->y)};
    if (g->modifiers & WITH_CTRL)
        zoom.by.y = doublings;
    else
        zoom.by.x = doublings;
    return zoom;
}

static void show_selected_time(view *v)
{
    timeline *t = v->context->timeline;
    const selection *selected = &t->selection;
    if (!selected->is_made) {
        notices_post(v->context->notices, SEVERITY_PLAIN, "Hold Shift and drag to select something first.");
        return;
    }
    const double frames = (selected->to_s - selected->from_s) * timeline_rate(t);
    timeline_show(t, (1 + 2 * SELECTION_MARGIN) * frames,
                  selected->to_s * timeline_rate(t) + SELECTION_MARGIN * frames);
}

void navigate_time(view *v, navigation n)
{
    timeline *t = v->context->timeline;
    switch (n.kind) {
    case NAVIGATE_ZOOM:
        timeline_zoom(t, n.by.x, n.at.x);
        break;
    case NAVIGATE_PAN:
        timeline_pan(t, n.by.x);
        break;
    case NAVIGATE_TO_SELECTION:
        show_selected_time(v);
        break;
    case NAVIGATE_SHOW_ALL:
        timeline_show_all(t);
        break;
    case NAVIGATE_RESET:
        timeline_reset_view(t);
        break;
    case NAVIGATE_ESCAPE:
        break;
    }
}

/* Shows this part of the present frequency axis, which runs from 0 to 1, as far as the input has it. */
static void show_frequencies(view *v, double low, double high)
{
    const wf_axis axis = view_frequency_axis(v);
    wf_axis all = {.scale = axis.scale, .high_hz = timeline_rate(v->context->timeline) / 2};
    if (axis.scale == WF_SCALE_LOG)
        all.low_hz = fmin(LOWEST_LOG_HZ, axis.low_hz);
    const double from = wf_axis_position(&all, axis.low_hz),
                 gain = wf_axis_position(&all, axis.high_hz) - from;
    const double width = fmin(gain * (high - low), 1), start = CLAMP(from + gain * low, 0, 1 - width);

    interval shown = {.low = all.low_hz, .high = all.high_hz};
    if (start > 1e-9)
        shown.low = wf_axis_hz(&all, start);
    if (start + width < 1 - 1e-9)
        shown.high = wf_axis_hz(&all, start + width);
    if (shown.high - shown.low >= NARROWEST_HZ || high - low >= 1)
        pane_settings_zoom(v->pane, shown);
}

void navigate_frequency(view *v, navigation n)
{
    const selection *selected = &v->context->timeline->selection;
    if (n.kind == NAVIGATE_ZOOM && n.by.y != 0) {
        const double height = exp2(-n.by.y), low = n.at.y * (1 - height);
        show_frequencies(v, low, low + height);
    } else if (n.kind == NAVIGATE_PAN && n.by.y != 0) {
        show_frequencies(v, n.by.y, n.by.y + 1);
    } else if (n.kind == NAVIGATE_TO_SELECTION && selected->is_made) {
        const wf_axis axis = view_frequency_axis(v);
        const double low = wf_axis_position(&axis, fmax(selected->low_hz, 1e-3)),
                     high = wf_axis_position(&axis, selected->high_hz);
        show_frequencies(v, low - SELECTION_MARGIN * (high - low), high + SELECTION_MARGIN * (high - low));
    } else if (n.kind == NAVIGATE_SHOW_ALL && setting_is_auto(v->settings, SETTING(freq))) {
        pane_settings_zoom(v->pane, WHOLE_INTERVAL);
    } else if (n.kind == NAVIGATE_SHOW_ALL || n.kind == NAVIGATE_RESET) {
        pane_settings_unzoom(v->pane);
    }
}

/* The ends are rounded to whole decibels, or to tenths in a narrow range. */
static void show_levels(view *v, double low_db, double span_db)
{
    span_db = CLAMP(span_db, NARROWEST_DB, HIGHEST_LEVEL_DB - LOWEST_LEVEL_DB);
    const double steps = span_db < 12 ? 10 : 1;
    span_db = round(span_db * steps) / steps;
    low_db = CLAMP(round(low_db * steps) / steps, LOWEST_LEVEL_DB, HIGHEST_LEVEL_DB - span_db);
    /* Adding zero turns a negative zero into a plain one. */
    view_choose(v, SETTING(range),
                label_of("%g:%g", low_db + 0, round((low_db + span_db) * steps) / steps + 0).text);
}

void pan_levels(view *v, double share)
{
    const interval range = v->settings->range;
    show_levels(v, range.low + share * (range.high - range.low), range.high - range.low);
}

void handle_level_axis(view *v, const gesture *g, box axis)
{
    const double doublings = gesture_zoom(g);
    if (g->kind == GESTURE_PRESS) {
        v->range_at_press = v->settings->range;
    } else if (g->kind == GESTURE_DRAG) {
        const double span_db = v->range_at_press.high - v->range_at_press.low;
        show_levels(v, v->range_at_press.low + span_db * (g->y - g->start_y) / axis.h, span_db);
    } else if (doublings != 0) {
        const interval range = v->settings->range;
        const double anchor = spot_in(axis, g->x, g->y).y, old_db = range.high - range.low;
        const double span_db =
            CLAMP(old_db * exp2(-doublings / 2), NARROWEST_DB, HIGHEST_LEVEL_DB - LOWEST_LEVEL_DB);
        show_levels(v, range.low + anchor * (old_db - span_db), span_db);
    }
}

void navigate_spectrum(view *v, navigation n)
{
    if (n.kind == NAVIGATE_ZOOM) {
        navigate_frequency(
            v, (navigation){.kind = n.kind, .at.y = isnan(n.at.x) ? 0.5 : n.at.x, .by.y = n.by.x + n.by.y});
    } else if (n.kind == NAVIGATE_PAN) {
        navigate_frequency(v, (navigation){.kind = n.kind, .by.y = n.by.x});
        if (n.by.y != 0)
            pan_levels(v, n.by.y);
    } else {
        navigate_time(v, n);
        navigate_frequency(v, n);
    }
}

void handle_spectrum_gesture(view *v, const gesture *g, box level_axis)
{
    navigation n = navigation_of(g, v->plot);
    if (n.kind == NAVIGATE_PAN) /* Only a drag of the level axis moves the levels. */
        n.by.y = 0;
    const bool is_on_axis = box_holds(level_axis, g->start_x, g->start_y);
    if (is_on_axis && g->kind == GESTURE_DOUBLE_CLICK)
        view_choose(v, SETTING(range), AUTO);
    else if (is_on_axis)
        handle_level_axis(v, g, level_axis);
    else
        view_navigate(v, n);
}

pointer_shape hover_over_spectrum(view *v, box level_axis)
{
    const wf_axis axis = view_frequency_axis(v);
    if (box_holds(v->plot, v->pointer_x, v->pointer_y))
        v->context->timeline->cursor_hz = wf_axis_hz(&axis, spot_in(v->plot, v->pointer_x, v->pointer_y).x);
    return box_holds(level_axis, v->pointer_x, v->pointer_y) ? POINTER_UP_AND_DOWN : POINTER_ARROW;
}
