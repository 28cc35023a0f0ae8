#include "screen.h"

#include <math.h>

#include "help.h"
#include "messages.h"
#include "meters.h"
#include "overview.h"
#include "views.h"

#define TOOLTIP_DELAY_S 0.5

static const view_ops *const views[VIEWS] = {&spectrogram_view, &spectrum_view, &scope_view, &meters_view};

static bool menu_is_open(const screen *sc, const scene *s)
{
    return sc->open != NO_CONTROL && sc->open < (int32_t)s->menu_count;
}

static box menu_anchor(const screen *sc)
{
    const box *controls = sc->layout.toolbar.controls;
    return controls[controls[sc->open].w ? sc->open : MENU_MORE];
}

ui_request screen_press(screen *sc, const scene *s, int32_t control)
{
    const bool was_open = control == sc->open;
    sc->open = NO_CONTROL;
    sc->hovered_since = INFINITY; /* a control that has been used needs no tooltip */
    if (control >= MAX_MENUS && control != BUTTON_HELP)
        return button_command(control)->request;
    const menu *m = control < MAX_MENUS ? &s->menus[control] : NULL;
    if (m && !m->rank && m->count == 2) /* a switch */
        return (ui_request){ACT_CHOOSE, .menu = (uint32_t)control, .choice = m->current == 0};
    sc->open = was_open ? NO_CONTROL : control;
    sc->popup = (popup){.lit = m ? m->current : 0};
    return (ui_request){0};
}

static void follow_pointer(screen *sc, const ui_event *event)
{
    sc->x = event->kind == EVENT_LEAVE ? -1 : event->x;
    sc->y = event->kind == EVENT_LEAVE ? -1 : event->y;
    const int32_t control = sc->gesture.kind ? NO_CONTROL : control_at(&sc->layout.toolbar, sc->x, sc->y);
    if (control != sc->hovered)
        sc->hovered_since = event->seconds;
    sc->hovered = control;
}

static ui_request handle_key(screen *sc, const scene *s, int32_t key)
{
    const ui_command *command = command_for_key(key, s->view);
    for (uint32_t i = 0; i < s->menu_count; i++)
        if (s->menus[i].key == key)
            return screen_press(sc, s, (int32_t)i);
    if (!command && key & WITH_CTRL && key & WITH_SHIFT) /* some keyboards need Shift for a sign */
        command = command_for_key(key & ~WITH_SHIFT, s->view);
    if (command && command->request.action == ACT_HELP)
        return screen_press(sc, s, BUTTON_HELP);
    sc->open = NO_CONTROL;
    return command ? command->request : (ui_request){0};
}

/* True if the event is dealt with. */
static bool handle_popup(screen *sc, const scene *s, const ui_event *event, ui_request *request)
{
    const int32_t open = sc->open;
    const popup_outcome outcome =
        popup_handle(&sc->popup, &sc->painter, menu_anchor(sc), &s->menus[open], event);
    if (outcome == POPUP_CHOSE || outcome == POPUP_DISMISSED)
        sc->open = NO_CONTROL;
    if (outcome == POPUP_CHOSE)
        *request = (ui_request){ACT_CHOOSE, .menu = (uint32_t)open, .choice = (uint32_t)sc->popup.lit};
    const bool elsewhere = outcome == POPUP_DISMISSED && event->kind == EVENT_PRESS &&
                           sc->hovered != NO_CONTROL && sc->hovered != open;
    return outcome != POPUP_IGNORED && !elsewhere;
}

ui_request screen_handle(screen *sc, const scene *s, const ui_event *event)
{
    const layout *l = &sc->layout;
    const bool pressed = event->kind == EVENT_PRESS;
    ui_request request = {0};
    if (event->kind != EVENT_KEY)
        follow_pointer(sc, event);
    /* Esc silences whatever is open. A menu may cover the toolbar's second row, so it sees the event first.
     */
    if (event->kind == EVENT_KEY && event->key == KEY_ESCAPE &&
        (s->playing || s->generating || sc->open != NO_CONTROL)) {
        sc->open = NO_CONTROL;
        return (ui_request){.action = s->playing || s->generating ? ACT_ESCAPE : ACT_NONE};
    }
    if (menu_is_open(sc, s) && handle_popup(sc, s, event, &request))
        return request;
    if (event->kind == EVENT_KEY)
        return handle_key(sc, s, event->key);
    if (pressed && sc->hovered != NO_CONTROL)
        return screen_press(sc, s, sc->hovered);
    if (pressed && sc->open == BUTTON_HELP) {
        sc->open = NO_CONTROL;
        return request;
    }
    if (pressed && box_holds(box_inset(l->meters, 0, -px(&sc->painter, 8)), sc->x, sc->y))
        return (ui_request){.action = ACT_RESET_METERS};
    return gesture_handle(&sc->gesture, &sc->painter, l, s, event);
}

double screen_tooltip_time(const screen *sc)
{
    return sc->hovered != NO_CONTROL && sc->open == NO_CONTROL ? sc->hovered_since + TOOLTIP_DELAY_S
                                                               : (double)INFINITY;
}

static void draw_frame(const screen *sc, const scene *s)
{
    const painter *p = &sc->painter;
    const layout *l = &sc->layout;
    fill(&p->canvas, p->canvas.clip, BACKGROUND);
    draw_toolbar(p, &l->toolbar, s, sc->hovered, sc->open);
    if (views[s->view]->draw_frame)
        views[s->view]->draw_frame(p, l, s);
    if (s->view != VIEW_SPECTROGRAM) /* which has the meters' scale on its colour bar */
        draw_level_axis(p, box_inset(l->colour_bar, px(p, 4), 0), (double)s->shades.low_db,
                        (double)s->shades.high_db, ALIGN_RIGHT);
    draw_meter_names(p, box_inset(under(p, l->meters), 0, px(p, 5)), s->channels);
    draw_status(p, l->status, s);
}

static void draw_audio(screen *sc, const scene *s, bool is_whole, bool noticed)
{
    const painter *p = &sc->painter;
    const layout *l = &sc->layout;
    const bool pointing = sc->open == NO_CONTROL && sc->gesture.kind != DRAG_SELECT;
    if (is_whole) {
        sc->drawn.spectrum.is_valid = false;
        sc->drawn.moving_meters = l->meters;
    }
    const redraw r = {
        .x = pointing ? sc->x : -1, .y = sc->y, .is_whole = is_whole, .spectrum = &sc->drawn.spectrum};
    views[s->view]->draw_audio(p, l, s, &r);
    if (is_whole || s->playing || !s->streaming || s->overview.to_s != sc->drawn.overview_end_s)
        draw_overview(p, l->overview, s);
    sc->drawn.overview_end_s = s->overview.to_s;
    if (noticed)
        draw_notice(p, s->view == VIEW_SPECTROGRAM ? l->plot : l->graph, s);
    draw_meters(p, l->meters, s, &sc->drawn.moving_meters);
}

void screen_draw(screen *sc, const scene *s, screen_parts parts, double now)
{
    const painter *p = &sc->painter;
    const toolbar *t = &sc->layout.toolbar;
    const bool tooltip = now >= screen_tooltip_time(sc) && t->controls[sc->hovered].w > 0;
    /* The pointer changes only what is drawn with the audio, unless it is on a control. */
    const bool controls_changed = sc->hovered != sc->drawn.hovered || sc->drawn.has_popup;
    sc->drawn.hovered = sc->hovered;
    sc->drawn.has_popup = tooltip || sc->open != NO_CONTROL;
    if (!(parts & SCREEN_EVERYTHING) && !controls_changed && !sc->drawn.has_popup) {
        if (parts & SCREEN_STATUS)
            draw_status(p, sc->layout.status, s);
        draw_audio(sc, s, false, true);
        return;
    }
    draw_frame(sc, s);
    draw_audio(sc, s, true, true);
    if (menu_is_open(sc, s))
        draw_popup(&sc->popup, p, menu_anchor(sc), &s->menus[sc->open]);
    else if (sc->open == BUTTON_HELP)
        draw_help(p, s);
    else if (tooltip)
        draw_tooltip(p, t, s, sc->hovered);
}

void screen_draw_still(const screen *sc, const scene *s, const canvas *target)
{
    screen still = NEW_SCREEN;
    still.layout = sc->layout;
    still.painter = sc->painter;
    still.painter.canvas = *target;
    draw_frame(&still, s);
    draw_audio(&still, s, true, false);
}
