/* The SDL window: a canvas to draw on, and events. For the main thread only. */
#ifndef WF_UI_DISPLAY_H
#define WF_UI_DISPLAY_H

#include "error_text.h"
#include "events.h"
#include "painter.h"

#define DISPLAY_LOST "the display has gone, so the window has closed; every output was completed"

typedef struct display display;

typedef enum {
    GOT_NOTHING, /* The queue is empty. */
    GOT_IGNORED,
    GOT_EVENT,
    GOT_REDRAW,
    GOT_RESIZE,
    GOT_DROP,
    GOT_QUIT,
    GOT_DISCONNECTED,
} display_result;

typedef struct {
    extent size;       /* Zero is the usual size. No window is larger than its screen. */
    const char *title; /* It goes before the program's name, unless it is NULL or empty. */
    double scale;      /* Zero follows the desktop's scale. */

    /* X11 reports a lost server from within any call, which then cannot return. This is called instead, and
     * has to end the process. It must not use the display. */
    void (*on_disconnect)(void *context);
    void *context;
} display_spec;

/* Returns NULL on failure. */
display *display_open(const display_spec *spec, error_text *error);

/* It accepts NULL. */
void display_close(display *d);

/* Waits up to `seconds` for an event, and leaves it in the queue. */
void display_wait(double seconds);

/* Takes the next event without waiting. Only GOT_EVENT fills in `event`. */
display_result display_next(display *d, ui_event *event);

/* These return the file of the last GOT_DROP, and the size of the last GOT_RESIZE. */
const char *display_dropped(const display *d);
extent display_size(const display *d);

void display_set_clipboard(const char *text);
/* Tells an input method where text is being typed. */
void display_set_text_area(display *d, box area);
void display_set_pointer(display *d, pointer_shape shape);
/* Returns what the desktop portal calls the window, or nothing. */
label display_portal_name(const display *d);

void display_fill_screen(display *d, bool full);

/* Points the painter at the window's canvas. It sets `changed` if that is a new one, which is then blank. */
bool display_attach(display *d, painter *paint, bool *changed, error_text *error);

/* Puts what has been drawn on the screen. */
bool display_show(display *d, error_text *error);

/* Returns the image that was last shown, which has to have been drawn in full, with pixels that the caller
 * frees. They are NULL on failure. */
canvas display_copy(display *d);

bool display_is_visible(const display *d);
double display_refresh_seconds(const display *d);

#endif
