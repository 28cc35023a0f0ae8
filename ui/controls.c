#include "controls.h"

#include <math.h>

#include "text.h"

#define TOOLTIP_DELAY_S 0.5

void controls_open_menu(controls *c, ui_command opener, const menu *m)
{
    c->open = opener;
    popup_open(&c->popup, m);
}

void controls_close_menu(controls *c)
{
    if (controls_have_menu(c))
        c->last_open = c->open;
    c->open = (ui_command){0};
}

void controls_explain(controls *c, const char *sentence)
{
    text_copy(c->popup.complaint, sizeof c->popup.complaint, sentence);
}

void controls_refuse_text(controls *c, const char *reason)
{
    c->open = c->last_open;
    controls_explain(c, reason);
}

void controls_hover(controls *c, int32_t x, int32_t y, double now)
{
    const button *under = buttons_find_at(&c->buttons, x, y);
    const ui_command command = under ? under->command : (ui_command){0};
    if (!is_same_command(command, c->hovered))
        c->hovered_since_s = now;
    c->hovered = command;
}

static controls_result handle_menu(controls *c, const painter *p, const ui_event *event)
{
    const popup_outcome outcome = popup_handle(&c->popup, p, event);
    controls_result result = {.is_taken = outcome != POPUP_IGNORED};
    if (outcome == POPUP_COPIED)
        result.copied = c->popup.copied;
    if (outcome == POPUP_CHOSE)
        result.command = popup_choice(&c->popup);

    /* A press on another button closes the menu and presses that one. */
    if (outcome == POPUP_DISMISSED && event->kind == EVENT_PRESS)
        result.is_taken = c->hovered.action == 0 || is_same_command(c->hovered, c->open);
    if (outcome == POPUP_CHOSE || outcome == POPUP_DISMISSED)
        controls_close_menu(c);
    return result;
}

controls_result controls_handle(controls *c, const painter *p, const ui_event *event)
{
    if (event->kind == EVENT_PRESS) /* A button that has been used needs no tooltip. */
        c->hovered_since_s = (double)INFINITY;
    if (controls_have_menu(c)) {
        const controls_result result = handle_menu(c, p, event);
        if (result.is_taken)
            return result;
    }
    if (event->kind == EVENT_PRESS && c->hovered.action != 0)
        return (controls_result){.is_taken = true, .command = c->hovered};
    return (controls_result){0};
}

double controls_tooltip_time(const controls *c)
{
    if (c->hovered.action == 0 || controls_have_menu(c))
        return (double)INFINITY;
    return c->hovered_since_s + TOOLTIP_DELAY_S;
}

void draw_buttons(const controls *c, const painter *p)
{
    for (const button *b = c->buttons.at; b < c->buttons.at + c->buttons.count; b++)
        draw_button(p, b, is_same_command(b->command, c->hovered), is_same_command(b->command, c->open));
}

void draw_menu_or_tooltip(controls *c, const painter *p, double now)
{
    const button *hovered = buttons_find(&c->buttons, c->hovered);
    if (controls_have_menu(c))
        draw_popup(&c->popup, p);
    else if (hovered && now >= controls_tooltip_time(c))
        draw_tooltip(p, hovered->area, hovered->tip.text, hovered->key);
}
