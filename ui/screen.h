/* The window's contents: draws a scene and turns events into requests. It knows no window system. */
#ifndef WF_UI_SCREEN_H
#define WF_UI_SCREEN_H

#include "gestures.h"
#include "popup.h"

typedef struct {
    painter painter;
    layout layout;

    int32_t x, y; /* the pointer, or -1 */
    int32_t hovered;
    double hovered_since;
    int32_t open; /* the control whose menu or help is showing */
    popup popup;
    gesture gesture;
} screen;

#define NEW_SCREEN ((screen){.x = -1, .y = -1, .hovered = NO_CONTROL, .open = NO_CONTROL})

ui_request screen_handle(screen *sc, const scene *s, const ui_event *event);

/* Does what the control's key does. */
ui_request screen_press(screen *sc, const scene *s, int32_t control);

/* When a tooltip is due, or infinity. */
double screen_tooltip_time(const screen *sc);

/* Draws everything, or only what moves with the audio. Returns the part of the canvas that changed. */
box screen_draw(screen *sc, const scene *s, bool everything, double now);

/* Draws on another canvas of the same size, without the pointer, menus and notice. */
void screen_draw_still(const screen *sc, const scene *s, colour *pixels);

#endif
