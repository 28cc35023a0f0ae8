/* Finds out what SDL 2 does not tell about an X server. Call these only while SDL's x11 driver runs. */
#ifndef WF_UI_X11_H
#define WF_UI_X11_H

#include <SDL.h>

#include "scrolling.h"

typedef struct {
    double text_dpi; /* This is the desktop's Xft.dpi, or zero if it sets none. */
    bool has_gpu;    /* Programs can draw on the server's GPU, which those on Xvfb or over SSH cannot. */
} x11_desktop;

x11_desktop x11_describe_desktop(void);

/* Xlib ends the process on any error. From now on it ignores a failed request, and calls `on_disconnect` when
 * the server is gone. That function must not return, and must not use SDL's video. */
void x11_handle_errors(void (*on_disconnect)(void *context), void *context);

/* Has the server move pixels within the window. It reports X11_PIXELS_MISSING if any of them were covered. */
void x11_move_pixels(SDL_Window *window, pixel_move move);

typedef enum { X11_NOTHING, X11_PIXELS_MISSING, X11_WINDOW_DESTROYED } x11_report;

/* Returns what this event means, beyond what SDL makes of it. It accepts any event. */
x11_report x11_read_event(const SDL_Event *event);

#endif
