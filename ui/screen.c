#include "screen.h"

#include <math.h>

#include "axes.h"
#include "commands.h"
#include "cursor.h"
#include "help.h"
#include "messages.h"
#include "meters.h"
#include "notes.h"
#include "overlays.h"
#include "overview.h"
#include "spectrum.h"
#include "timeline.h"

#define TOOLTIP_DELAY_S 0.5

static bool menu_is_open(const screen *sc, const scene *s)
{
    return sc->open != NO_CONTROL && sc->open < (int32_t)s->menu_count;
}

static box menu_anchor(const screen *sc, const scene *s)
{
    return sc->layout.toolbar.controls[s->menus[sc->open].tucked ? MENU_MORE : sc->open];
}

ui_request screen_press(screen *sc, const scene *s, int32_t control)
{
    const bool was_open = control == sc->open;
    sc->open = NO_CONTROL;
    sc->hovered_since = INFINITY; /* a control that has been used needs no tooltip */
    if (control >= MAX_MENUS && control != BUTTON_HELP)
        return button_command(control)->request;
    const menu *m = control < MAX_MENUS ? &s->menus[control] : NULL;
    if (m && m->tucked && m->count == 2) /* a switch */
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
    const ui_command *command = command_for_key(key);
    command = command ? command : command_for_key(key &= ~WITH_SHIFT);
    for (uint32_t i = 0; i < s->menu_count; i++)
        if (s->menus[i].key == key)
            return screen_press(sc, s, (int32_t)i);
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
        popup_handle(&sc->popup, &sc->painter, menu_anchor(sc, s), &s->menus[open], event);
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
    if (event->kind == EVENT_KEY && event->key == KEY_ESCAPE && (s->playing || sc->open != NO_CONTROL)) {
        sc->open = NO_CONTROL;
        return (ui_request){.action = s->playing ? ACT_ESCAPE : ACT_NONE};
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
        return (ui_request){.action = ACT_CLEAR_CLIPS};
    return gesture_handle(&sc->gesture, &sc->painter, l, s, event);
}

double screen_tooltip_time(const screen *sc)
{
    return sc->hovered != NO_CONTROL && sc->open == NO_CONTROL ? sc->hovered_since + TOOLTIP_DELAY_S
                                                               : (double)INFINITY;
}

static box under(const screen *sc, box b)
{
    return (box){b.x, b.y + b.h, b.w, px(&sc->painter, AXIS_HEIGHT)};
}

static void draw_frame(const screen *sc, const scene *s)
{
    const painter *p = &sc->painter;
    const layout *l = &sc->layout;
    const geometry *g = &s->waterfall.geometry;
    fill(&p->canvas, p->canvas.clip, BACKGROUND);
    draw_toolbar(p, &l->toolbar, s, sc->hovered, sc->open);
    for (uint32_t lane = 0; lane < g->lanes; lane++)
        draw_frequency_axis(p, lane_box(l->frequencies, g->lanes, lane, lane_gap(p, l->plot, g->lanes)),
                            &g->axis, s->tuning);
    draw_spectrum_axis(p, under(sc, l->spectrum), &s->shades);
    draw_colour_bar(p, l->colour_bar, &s->shades);

    const box units = box_inset(under(sc, l->frequencies), 0, px(p, 5));
    draw_text(p, (box){units.x, units.y, units.w - px(p, 7), units.h}, ALIGN_RIGHT, FONT_SMALL, BRIGHT,
              s->tuning.shown ? "Note" : "Hz");
    draw_text(p, (box){l->colour_bar.x, units.y, l->colour_bar.w, units.h}, ALIGN_LEFT, FONT_SMALL, BRIGHT,
              "dBFS");
    draw_meter_names(p, box_inset(under(sc, l->meters), 0, px(p, 5)), s->channels);
    draw_status(p, l->status, s);
}

static box draw_audio(const screen *sc, const scene *s, bool noticed)
{
    const painter *p = &sc->painter;
    const layout *l = &sc->layout;
    const uint32_t lanes = s->waterfall.geometry.lanes;
    const bool pointing = lanes && sc->open == NO_CONTROL && box_holds(l->plot, sc->x, sc->y);
    box measures = {0};
    if (lanes != 1)
        fill(&p->canvas, l->plot, lanes ? BACKGROUND : WELL);
    fill(&p->canvas, under(sc, l->plot), BACKGROUND);
    if (lanes) {
        draw_waterfall(&p->canvas, l->plot, lane_gap(p, l->plot, lanes), &s->waterfall, &s->shades);
        if (s->tuning.shown)
            draw_pitch_track(p, l->plot, lane_gap(p, l->plot, lanes), &s->waterfall);
        measures = draw_overlays(p, l->plot, s);
        draw_lane_names(p, l->plot, lanes);
        draw_timeline(p, under(sc, l->plot), s);
    }
    draw_overview(p, l->overview, s);
    const double x = s->playing ? waterfall_x(&s->waterfall, s->playhead_s)
                     : pointing ? sc->x - l->plot.x
                                : -1;
    const int32_t column = s->streaming && !s->paused ? l->plot.w - 1
                           : x >= 0 && x < l->plot.w  ? (int32_t)x
                                                      : -1;
    draw_spectrum(p, l->spectrum, s, column);
    if (s->tuning.shown && lanes && column >= 0)
        draw_tuner(p, l->spectrum, waterfall_pitch(&s->waterfall, (uint32_t)column, 0), s->tuning.a4_hz);
    if (noticed)
        draw_notice(p, l->plot, s);
    if (pointing && sc->gesture.kind != DRAG_SELECT)
        draw_cursor(p, l->plot, measures, s, sc->x, sc->y);
    return box_union(draw_meters(p, l->meters, s), l->overview);
}

box screen_draw(screen *sc, const scene *s, bool everything, double now)
{
    const painter *p = &sc->painter;
    const toolbar *t = &sc->layout.toolbar;
    const bool tooltip = now >= screen_tooltip_time(sc) && t->controls[sc->hovered].w > 0;
    if (!everything && !tooltip && sc->open == NO_CONTROL)
        return draw_audio(sc, s, true);
    draw_frame(sc, s);
    draw_audio(sc, s, true);
    if (menu_is_open(sc, s))
        draw_popup(&sc->popup, p, menu_anchor(sc, s), &s->menus[sc->open]);
    else if (sc->open == BUTTON_HELP)
        draw_help(p, s);
    else if (tooltip)
        draw_tooltip(p, t, s, sc->hovered);
    return p->canvas.clip;
}

void screen_draw_still(const screen *sc, const scene *s, colour *pixels)
{
    screen still = NEW_SCREEN;
    still.layout = sc->layout;
    still.painter = sc->painter;
    still.painter.canvas.pixels = pixels;
    still.painter.canvas.stride = (size_t)sc->painter.canvas.clip.w;
    draw_frame(&still, s);
    draw_audio(&still, s, false);
}
