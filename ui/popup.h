/* An open menu, with its text field if it has one. */
#ifndef WF_UI_POPUP_H
#define WF_UI_POPUP_H

#include "menu.h"
#include "text_field.h"

typedef struct {
    menu menu;
    box anchor;  /* It hangs from this button. */
    int32_t lit; /* Enter takes this choice, or the typed text if it is negative. */
    int32_t top; /* This is the first choice in view. */
    text_field field;
    bool is_field_chosen; /* The user has typed or clicked in the field. */
    bool is_selecting_text;
    char complaint[256]; /* It says why the typed text was refused. */
    char copied[sizeof(text_field){0}.text];
} popup;

typedef enum {
    POPUP_IGNORED,
    POPUP_HANDLED,
    POPUP_CHOSE,     /* popup_choice gives the command. */
    POPUP_COPIED,    /* The clipboard is to get `copied`. */
    POPUP_DISMISSED, /* The user has pressed somewhere else. */
} popup_outcome;

/* Shows a menu, with its current choice lit. */
void popup_open(popup *open, const menu *m);

/* Shows newer contents of the same menu, and keeps the light on the same choice. */
void popup_refill(popup *open, const menu *m);

popup_outcome popup_handle(popup *open, const painter *p, const ui_event *event);

ui_command popup_choice(const popup *open);

/* Returns where the text field is. It has no width if there is none. */
box popup_field_box(popup *open, const painter *p);

void draw_popup(popup *open, const painter *p);

#endif
