/* The window's contents: draws a scene and turns events into requests. It knows no window system. */
#ifndef WF_UI_SCREEN_H
#define WF_UI_SCREEN_H

#include "gestures.h"
#include "popup.h"
#include "spectrum.h"

typedef struct {
    painter painter;
    layout layout;

    int32_t x, y; /* the pointer, or -1 */
    int32_t hovered;
    double hovered_since;
    int32_t open; /* the control whose menu or help is showing */
    popup popup;
    gesture gesture;

    /* The canvas shows this, so it need not be drawn again. */
    struct {
        int32_t hovered;
        bool has_popup; /* It has a menu, a tooltip or the help. */
        double overview_end_s;
        box moving_meters;
        drawn_spectrum spectrum;
    } drawn;
} screen;

#define NEW_SCREEN ((screen){.x = -1, .y = -1, .hovered = NO_CONTROL, .open = NO_CONTROL})

ui_request screen_handle(screen *sc, const scene *s, const ui_event *event);

/* Does what the control's key does. */
ui_request screen_press(screen *sc, const scene *s, int32_t control);

/* When a tooltip is due, or infinity. */
double screen_tooltip_time(const screen *sc);

/* What has changed, besides what moves with the audio and the pointer. */
enum { SCREEN_STATUS = 1, SCREEN_EVERYTHING = 2 };
typedef uint32_t screen_parts;

/* Draws what has changed. */
void screen_draw(screen *sc, const scene *s, screen_parts parts, double now);

/* Draws on another canvas of the same size, without the pointer, menus and notice. */
void screen_draw_still(const screen *sc, const scene *s, const canvas *target);

#endif
