/* The row of menus and buttons. */
#ifndef WF_UI_TOOLBAR_H
#define WF_UI_TOOLBAR_H

#include "scene.h"

/* Controls are numbered: the scene's menus, then these. */
enum { NO_CONTROL = -1, BUTTON_PAUSE = MAX_MENUS, BUTTON_RECORD, BUTTON_HELP, CONTROLS };

typedef struct {
    box area;
    box controls[CONTROLS]; /* empty for those that are not shown */
    bool named;             /* there is room for names beside values and icons */
} toolbar;

/* It takes a second row in a narrow window. */
toolbar lay_out_toolbar(const painter *p, const scene *s);

int32_t control_at(const toolbar *t, int32_t x, int32_t y);

/* NO_CONTROL if no control that is shown has this key. */
int32_t control_for_key(const toolbar *t, const scene *s, int32_t key);

void draw_toolbar(const painter *p, const toolbar *t, const scene *s, int32_t hovered, int32_t open);
void draw_tooltip(const painter *p, const toolbar *t, const scene *s, int32_t control);

/* What a control does, and the name of its key. */
const char *control_tip(const scene *s, int32_t control);
label control_key(const scene *s, int32_t control);

#endif
