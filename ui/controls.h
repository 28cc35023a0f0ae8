/* A window's buttons, the tooltip of the one under the pointer, and the menu that is open. */
#ifndef WF_UI_CONTROLS_H
#define WF_UI_CONTROLS_H

#include "buttons.h"
#include "popup.h"

/* Zeroed controls have no buttons. */
typedef struct {
    button_list buttons;
    ui_command hovered; /* This is the command of the button under the pointer. */
    double hovered_since_s;
    ui_command open, last_open; /* These commands opened the menu that is open, and the one before it. */
    popup popup;
} controls;

static inline bool controls_have_menu(const controls *c)
{
    return c->open.action != 0;
}

void controls_open_menu(controls *c, ui_command opener, const menu *m);
void controls_close_menu(controls *c);

/* Shows a sentence below the text field of the open menu. */
void controls_explain(controls *c, const char *sentence);
/* Opens the last menu again as it was, with the reason why its typed text was refused. */
void controls_refuse_text(controls *c, const char *reason);

/* Notes which button is at this point. It is -1 for none. */
void controls_hover(controls *c, int32_t x, int32_t y, double now);

typedef struct {
    bool is_taken;      /* Nothing else should get the event. */
    ui_command command; /* The user has asked for this. */
    const char *copied; /* Unless this is NULL, it goes to the clipboard. */
} controls_result;

controls_result controls_handle(controls *c, const painter *p, const ui_event *event);

/* Returns when a tooltip appears, which is infinitely late if none will. */
double controls_tooltip_time(const controls *c);

void draw_buttons(const controls *c, const painter *p);
/* Draws the open menu or the tooltip. */
void draw_menu_or_tooltip(controls *c, const painter *p, double now);

#endif
