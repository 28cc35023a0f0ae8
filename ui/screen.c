#include "screen.h"

#include <math.h>

#include "axes.h"
#include "cursor.h"
#include "messages.h"
#include "meters.h"
#include "spectrum.h"

#define TOOLTIP_DELAY_S 0.5

void screen_lay_out(screen *sc, const scene *s, const wf_axis *axis, uint32_t lanes)
{
    const painter *p = &sc->painter;
    box b = p->canvas.clip;
    sc->toolbar = lay_out_toolbar(p, s);
    cut_top(&b, sc->toolbar.area.h + px(p, 8));
    sc->status = cut_bottom(&b, px(p, 24));
    cut_bottom(&b, px(p, 24));
    cut_right(&b, px(p, 6));
    sc->meters = cut_right(&b, meters_width(p, s->channels));
    sc->colour_bar = cut_right(&b, px(p, 50));
    cut_right(&b, px(p, 10));
    sc->spectrum = cut_right(&b, CLAMP(b.w / 7, px(p, 80), px(p, 240)));
    cut_right(&b, px(p, 10));
    cut_left(&b, px(p, 4));
    const uint32_t rows = lane_rows(b, lanes, lane_gap(p, b, lanes));
    sc->frequencies = cut_left(&b, frequency_axis_width(p, axis, (int32_t)MAX(rows, 1)));
    sc->plot = b;
}

void screen_open_menu(screen *sc, const scene *s, int32_t control)
{
    sc->open = control;
    sc->popup = (popup){.lit = s->menus[control].current};
}

static bool menu_is_open(const screen *sc, const scene *s)
{
    return sc->open != NO_CONTROL && sc->open < (int32_t)s->menu_count;
}

static ui_request press(screen *sc, const scene *s, int32_t control)
{
    const bool was_open = control == sc->open;
    sc->open = NO_CONTROL;
    sc->hovered_since = INFINITY; /* a control that has been used needs no tooltip */
    if (control == BUTTON_PAUSE || control == BUTTON_RECORD)
        return (ui_request){.kind = control == BUTTON_PAUSE ? REQUEST_PAUSE : REQUEST_RECORD};
    if (control == BUTTON_HELP && !was_open)
        sc->open = control;
    else if (!was_open)
        screen_open_menu(sc, s, control);
    return (ui_request){0};
}

static void follow_pointer(screen *sc, const ui_event *event)
{
    sc->x = event->kind == EVENT_LEAVE ? -1 : event->x;
    sc->y = event->kind == EVENT_LEAVE ? -1 : event->y;
    const int32_t control = control_at(&sc->toolbar, sc->x, sc->y);
    if (control != sc->hovered)
        sc->hovered_since = event->seconds;
    sc->hovered = control;
}

ui_request screen_handle(screen *sc, const scene *s, const ui_event *event)
{
    const bool key = event->kind == EVENT_KEY, click = event->kind == EVENT_CLICK;
    if (!key)
        follow_pointer(sc, event);

    /* A menu may cover the toolbar's second row, so it sees the event first. */
    if (menu_is_open(sc, s) && event->kind != EVENT_LEAVE) {
        const int32_t open = sc->open;
        const popup_outcome outcome =
            popup_handle(&sc->popup, &sc->painter, sc->toolbar.controls[open], &s->menus[open], event);
        if (outcome != POPUP_STAYS)
            sc->open = NO_CONTROL;
        if (outcome == POPUP_CHOSE)
            return (ui_request){REQUEST_CHOOSE, (uint32_t)open, (uint32_t)sc->popup.lit};
        if (click && (outcome == POPUP_STAYS || sc->hovered == open))
            return (ui_request){0};
    }

    const int32_t control = key     ? control_for_key(&sc->toolbar, s, event->value)
                            : click ? sc->hovered
                                    : NO_CONTROL;
    if (control != NO_CONTROL)
        return press(sc, s, control);
    if (sc->open == BUTTON_HELP && (key || click))
        sc->open = NO_CONTROL;
    else if (key ? event->value == 'x'
                 : click && box_holds(box_inset(sc->meters, 0, -px(&sc->painter, 8)), sc->x, sc->y))
        return (ui_request){.kind = REQUEST_CLEAR_CLIPS};
    return (ui_request){0};
}

double screen_tooltip_time(const screen *sc)
{
    return sc->hovered != NO_CONTROL && sc->open == NO_CONTROL ? sc->hovered_since + TOOLTIP_DELAY_S
                                                               : (double)INFINITY;
}

static box under(const screen *sc, box b)
{
    return (box){b.x, b.y + b.h, b.w, px(&sc->painter, 24)};
}

static void draw_frame(const screen *sc, const scene *s)
{
    const painter *p = &sc->painter;
    const waterfall *w = &s->waterfall;
    const geometry *g = &w->geometry;
    fill(&p->canvas, p->canvas.clip, BACKGROUND);
    draw_toolbar(p, &sc->toolbar, s, sc->hovered, sc->open);
    for (uint32_t lane = 0; lane < g->lanes; lane++)
        draw_frequency_axis(p, lane_box(sc->frequencies, g->lanes, lane, lane_gap(p, sc->plot, g->lanes)),
                            &g->axis);
    if (g->lanes && s->streaming)
        draw_time_axis(p, under(sc, sc->plot), -g->column_s * g->width, 0, s->paused ? "paused" : "now");
    else if (g->lanes)
        draw_time_axis(p, under(sc, sc->plot), waterfall_seconds(w, 0), waterfall_seconds(w, g->width), NULL);
    draw_spectrum_axis(p, under(sc, sc->spectrum), &s->shades);
    draw_colour_bar(p, sc->colour_bar, &s->shades);

    const box units = box_inset(under(sc, sc->frequencies), 0, px(p, 5));
    draw_text(p, (box){units.x, units.y, units.w - px(p, 7), units.h}, ALIGN_RIGHT, FONT_SMALL, BRIGHT, "Hz");
    draw_text(p, (box){sc->colour_bar.x, units.y, sc->colour_bar.w, units.h}, ALIGN_LEFT, FONT_SMALL, BRIGHT,
              "dBFS");
    draw_meter_names(p, box_inset(under(sc, sc->meters), 0, px(p, 5)), s->channels);
    draw_status(p, sc->status, s);
}

static box draw_audio(const screen *sc, const scene *s)
{
    const painter *p = &sc->painter;
    const uint32_t lanes = s->waterfall.geometry.lanes;
    const bool pointing = lanes && sc->open == NO_CONTROL && box_holds(sc->plot, sc->x, sc->y);
    if (lanes != 1)
        fill(&p->canvas, sc->plot, lanes ? BACKGROUND : WELL);
    if (lanes) {
        draw_waterfall(&p->canvas, sc->plot, lane_gap(p, sc->plot, lanes), &s->waterfall, &s->shades);
        draw_lane_names(p, sc->plot, lanes);
    }
    draw_spectrum(p, sc->spectrum, s, pointing && (s->paused || !s->streaming) ? sc->x - sc->plot.x : -1);
    draw_notice(p, sc->plot, s);
    if (pointing)
        draw_cursor(p, sc->plot, s, sc->x, sc->y);
    const box meters = draw_meters(p, sc->meters, s);
    return (box){sc->plot.x, meters.y, meters.x + meters.w - sc->plot.x, meters.h};
}

box screen_draw(screen *sc, const scene *s, bool everything, double now)
{
    const painter *p = &sc->painter;
    const bool tooltip = now >= screen_tooltip_time(sc) && sc->toolbar.controls[sc->hovered].w > 0;
    if (!everything && !tooltip && sc->open == NO_CONTROL)
        return draw_audio(sc, s);
    draw_frame(sc, s);
    draw_audio(sc, s);
    if (menu_is_open(sc, s))
        draw_popup(&sc->popup, p, sc->toolbar.controls[sc->open], &s->menus[sc->open]);
    else if (sc->open == BUTTON_HELP)
        draw_help(p, &sc->toolbar, s);
    else if (tooltip)
        draw_tooltip(p, &sc->toolbar, s, sc->hovered);
    return p->canvas.clip;
}
