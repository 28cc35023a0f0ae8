#include "screen.h"

#include <string.h>

#include "pane_header.h"
#include "panes/figure_draw.h"
#include "scrolling.h"

/* These are in points. A press that moves less than SHAKE is a click. */
enum { MARGIN = 8, STATUS_HEIGHT = 24, ROW_GAP = 6, METERS_MARGIN = 10, SHAKE = 4 };

static view_context *context_of(const screen *s)
{
    return s->panes.panes->context;
}

void screen_init(screen *s, pane_list *panes)
{
    s->panes.panes = panes;
    s->pointer_x = s->pointer_y = -1;
}

void screen_set_toolbar(screen *s, const toolbar_state *state)
{
    context_of(s)->needs_repaint |= !is_same_toolbar_state(&s->toolbar, state);
    s->toolbar = *state;
}

void screen_set_status(screen *s, const status_field fields[STATUS_FIELDS])
{
    for (size_t i = 0; i < STATUS_FIELDS; i++) {
        s->has_new_status |= strcmp(fields[i].text.text, s->status[i].text.text) != 0;
        s->status[i] = fields[i];
    }
}

void screen_set_notice(screen *s, const notice *n)
{
    context_of(s)->needs_repaint |= strcmp(n->text, s->notice.text) != 0;
    s->notice = *n;
}

static void lay_out(screen *s, const input_report *in)
{
    const painter *p = &s->painter;
    pane_list *panes = s->panes.panes;
    button_list *buttons = &s->controls.buttons;
    buttons->count = 0;
    box b = p->canvas.clip;
    s->status_area = cut_bottom(&b, px(p, STATUS_HEIGHT));
    cut_bottom(&b, px(p, ROW_GAP));
    cut_top(&b, px(p, MARGIN));
    b = box_inset(b, px(p, MARGIN), 0);

    const box top = cut_top(&b, px(p, BUTTON_HEIGHT));
    const box unused = toolbar_add_buttons(buttons, p, top, &s->toolbar, pane_list_focused_view(panes), in);
    box room = box_inset(unused, px(p, METERS_MARGIN), 0);
    s->meters_area = cut_left(&room, level_meters_width(p, in->store.format.channels, room.w));
    cut_top(&b, px(p, ROW_GAP));

    box bottom = cut_bottom(&b, px(p, BUTTON_HEIGHT));
    toolbar_add_play_buttons(buttons, p, &bottom, &s->toolbar);
    s->overview.area = bottom;
    cut_bottom(&b, px(p, 2));

    pane_area_lay_out(&s->panes, p, b);
    for (uint32_t place = 0; place < panes->count; place++)
        pane_header_add_buttons(buttons, p, panes, panes->order[place], in);
}

/* Returns the button that a menu hangs from if it has none of its own. */
static ui_command parent_of_menu(ui_command opener)
{
    switch (opener.action) {
    case MENU_CLEAR_HISTORY:
    case MENU_CALIBRATED_CHANNEL:
    case MENU_FILE_NAME:
        return command_of(MENU_INPUTS);
    case MENU_LAYOUT_NAME:
    case MENU_FORGET_LAYOUT:
        return command_of(MENU_LAYOUTS);
    default:
        return (ui_command){.action = opener.pane > 0 ? MENU_PANE : MENU_MORE, .pane = opener.pane};
    }
}

static box menu_anchor(const screen *s)
{
    const controls *c = &s->controls;
    const button *anchor = buttons_find(&c->buttons, c->open);
    if (!anchor)
        anchor = buttons_find(&c->buttons, parent_of_menu(c->open));
    if (anchor && c->open.action != MENU_TIME)
        return anchor->area;
    box corner = s->overview.area;
    return cut_left(&corner, 0);
}

/* The overview lines up with a plot that lies right above it. */
static void align_overview(screen *s)
{
    const pane_list *panes = s->panes.panes;
    const view *last = pane_view(pane_list_nth(panes, panes->count - 1));
    box *strip = &s->overview.area;
    if (last->is_shown && last->area.x <= strip->x)
        *strip = box_overlap(*strip, (box){last->plot.x, strip->y, last->plot.w, strip->h});
}

static bool is_covered(const screen *s)
{
    return controls_have_menu(&s->controls) || s->keys.count > 0;
}

static pointer_shape update_once(screen *s, const input_report *in, bool is_visible)
{
    const view_context *context = context_of(s);
    if (context->needs_repaint) {
        lay_out(s, in);
        controls_hover(&s->controls, s->tracker.is_pressed ? -1 : s->pointer_x, s->pointer_y,
                       context->notices->now);
    }
    s->controls.popup.anchor = menu_anchor(s);
    const bool is_pointing = !is_covered(s) && s->controls.hovered.action == ACTION_NONE;
    const pointer_shape shape =
        pane_area_hover(&s->panes, &s->painter, is_pointing ? s->pointer_x : -1, s->pointer_y);
    pane_list_update(s->panes.panes, &s->painter, is_visible);
    return shape;
}

/* An update can change automatic values, which the headers show, and plots that other views line up with. So
 * a whole picture takes a second round. */
pointer_shape screen_update(screen *s, const input_report *in, bool is_visible)
{
    view_context *context = context_of(s);
    if (context->needs_repaint) {
        theme_choose(s->panes.panes->base->theme);
        context->time_plot = context->frequency_plot = (plot_place){0};
    }
    pointer_shape shape = update_once(s, in, is_visible);
    if (context->needs_repaint) {
        shape = update_once(s, in, is_visible);
        align_overview(s);
    }
    return shape;
}

static void follow_pointer(screen *s, const ui_event *event)
{
    if (event->kind == EVENT_KEY || event->kind == EVENT_COMPOSE)
        return;
    const bool is_inside = event->kind != EVENT_LEAVE;
    s->pointer_x = is_inside ? event->x : -1;
    s->pointer_y = is_inside ? event->y : -1;
    controls_hover(&s->controls, s->tracker.is_pressed ? -1 : s->pointer_x, s->pointer_y, event->seconds);
}

/* Returns whether the layout has changed. */
static bool handle_gesture(screen *s, const gesture *g)
{
    context_of(s)->needs_repaint = true;
    if (g->kind == GESTURE_PRESS || g->kind == GESTURE_WHEEL)
        s->is_on_overview = box_holds(s->overview.area, g->x, g->y);
    if (!s->is_on_overview)
        return pane_area_handle(&s->panes, g, &s->painter);
    overview_strip_handle(&s->overview, context_of(s)->timeline, g);
    return false;
}

screen_result screen_handle(screen *s, const ui_event *event)
{
    follow_pointer(s, event);
    screen_result result = {.controls = controls_handle(&s->controls, &s->painter, event)};
    if (result.controls.is_taken)
        return result;
    if (event->kind == EVENT_PRESS && s->keys.count > 0) {
        s->keys.count = 0;
    } else if (event->kind == EVENT_PRESS && box_holds(s->meters_area, event->x, event->y)) {
        result.controls.command = command_of(ACTION_RESET_METERS);
    } else {
        const gesture g = gesture_track(&s->tracker, event, px(&s->painter, SHAKE));
        if (g.kind != GESTURE_NONE)
            result.has_changed_layout = handle_gesture(s, &g);
    }
    return result;
}

void screen_let_go(screen *s)
{
    s->tracker = (gesture_tracker){0};
    s->panes.grip = GRIP_NOTHING;
}

static void draw_parts(screen *s, const painter *p, bool is_whole, const notice *n)
{
    const view_context *context = context_of(s);
    const timeline *t = context->timeline;
    const uint32_t channels = t->store.format.channels;
    if (is_whole) {
        if (p->canvas.history)
            canvas_history_forget_pictures(p->canvas.history);
        fill(&p->canvas, p->canvas.clip, theme.background);
        draw_buttons(&s->controls, p);
        draw_level_meters_scale(p, s->meters_area, channels);
    }
    draw_pane_area(&s->panes, p, is_whole, n);
    draw_level_meters(p, s->meters_area, context->meters, channels);
    if (is_whole || s->has_new_overview || t->is_playing)
        draw_overview_strip(&s->overview, p, t);
    if (is_whole || s->has_new_status)
        draw_status(p, s->status_area, s->status);
}

void screen_draw(screen *s, double now)
{
    view_context *context = context_of(s);
    const bool is_covered_now = is_covered(s) || now >= controls_tooltip_time(&s->controls);
    const bool is_whole = context->needs_repaint || is_covered_now || s->was_covered ||
                          !is_same_command(s->controls.hovered, s->drawn_hovered);
    draw_parts(s, &s->painter, is_whole, &s->notice);
    if (s->keys.count > 0)
        draw_key_list(&s->painter, &s->keys);
    else if (is_covered_now)
        draw_menu_or_tooltip(&s->controls, &s->painter, now);

    s->was_covered = is_covered_now;
    s->drawn_hovered = s->controls.hovered;
    context->needs_repaint = s->has_new_status = s->has_new_overview = false;
}

static bool saves_figure(const screen *s)
{
    return s->panes.panes->base->snapshot == SNAPSHOT_FIGURE;
}

extent screen_snapshot_size(const screen *s)
{
    const box whole = s->painter.canvas.clip;
    if (saves_figure(s))
        return figure_of_window_size(s->panes.panes, &s->painter);
    return (extent){(uint32_t)whole.w, (uint32_t)whole.h};
}

box screen_draw_snapshot(screen *s, const canvas *target)
{
    painter p = s->painter;
    p.canvas = *target;
    s->controls.hovered = command_of(ACTION_NONE);
    pane_area_hover(&s->panes, &p, -1, -1);
    context_of(s)->needs_repaint = true;
    if (saves_figure(s))
        return draw_figure_of_window(s->panes.panes, &p);
    draw_parts(s, &p, true, NULL);
    return target->clip;
}
