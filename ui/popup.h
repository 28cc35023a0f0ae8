/* An open menu. */
#ifndef WF_UI_POPUP_H
#define WF_UI_POPUP_H

#include "events.h"
#include "scene.h"

typedef struct {
    int32_t lit; /* the choice that Enter takes */
    int32_t top; /* the first one in view */
} popup;

typedef enum { POPUP_IGNORED, POPUP_STAYS, POPUP_CHOSE, POPUP_DISMISSED } popup_outcome;

/* `anchor` is the menu's button. A choice made is left in `lit`. */
popup_outcome popup_handle(popup *open, const painter *p, box anchor, const menu *m, const ui_event *event);
void draw_popup(popup *open, const painter *p, box anchor, const menu *m);

#endif
