/* The window's contents: lays out a scene, draws it and turns events into requests. It knows no window
 * system. */
#ifndef WF_UI_SCREEN_H
#define WF_UI_SCREEN_H

#include "popup.h"
#include "toolbar.h"

enum { SCREEN_MIN_WIDTH = 640, SCREEN_MIN_HEIGHT = 400 };

typedef struct {
    painter painter;
    toolbar toolbar;
    box frequencies, plot, spectrum, colour_bar, meters, status;

    int32_t x, y; /* the pointer, or -1 */
    int32_t hovered;
    double hovered_since;
    int32_t open; /* the control whose menu or help is showing */
    popup popup;
} screen;

#define NEW_SCREEN ((screen){.x = -1, .y = -1, .hovered = NO_CONTROL, .open = NO_CONTROL})

/* Fits the painter's canvas. Call it when that, the menus, the channels or the frequency axis change. */
void screen_lay_out(screen *sc, const scene *s, const wf_axis *axis, uint32_t lanes);

ui_request screen_handle(screen *sc, const scene *s, const ui_event *event);

/* Opens a menu on its current choice. */
void screen_open_menu(screen *sc, const scene *s, int32_t control);

/* When a tooltip is due, or infinity. */
double screen_tooltip_time(const screen *sc);

/* Draws everything, or only what moves with the audio. Returns the part of the canvas that changed. */
box screen_draw(screen *sc, const scene *s, bool everything, double now);

#endif
