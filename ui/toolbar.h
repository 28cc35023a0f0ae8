/* The menus and buttons. */
#ifndef WF_UI_TOOLBAR_H
#define WF_UI_TOOLBAR_H

#include "commands.h"
#include "scene.h"

/* Controls are numbered: the scene's menus, then these. */
enum {
    NO_CONTROL = -1,
    BUTTON_PAUSE = MAX_MENUS,
    BUTTON_RECORD,
    BUTTON_HELP,
    BUTTON_PLAY,
    BUTTON_SLOW,
    FIRST_TAB,
    CONTROLS = FIRST_TAB + VIEWS
};

typedef struct {
    box area;
    box controls[CONTROLS]; /* empty for those that are not shown */
    bool named;             /* there is room for names beside the menus' values */
} toolbar;

/* It takes a second row in a narrow window. */
toolbar lay_out_toolbar(const painter *p, const scene *s);

/* Puts the buttons that play in `b`. */
void lay_out_transport(const painter *p, toolbar *t, box b);

int32_t control_at(const toolbar *t, int32_t x, int32_t y);
const ui_command *button_command(int32_t button);

void draw_toolbar(const painter *p, const toolbar *t, const scene *s, int32_t hovered, int32_t open);
void draw_tooltip(const painter *p, const toolbar *t, const scene *s, int32_t control);

#endif
