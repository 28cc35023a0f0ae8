/* The SDL window: a canvas to draw on, and events. For the main thread, except where it says. */
#ifndef WF_APP_DISPLAY_H
#define WF_APP_DISPLAY_H

#include "events.h"
#include "options/settings.h"
#include "painter.h"

typedef struct display display;

typedef enum { GOT_NOTHING, GOT_EVENT, GOT_REDRAW, GOT_RESIZE, GOT_DROP, GOT_QUIT } display_result;

/* A scale of zero follows the desktop's. NULL on failure. */
display *display_open(extent size, double scale, problem *p);
void display_close(display *d);

/* Waits up to `seconds` for something to happen. Only GOT_EVENT fills in `event`. */
display_result display_next(display *d, double seconds, ui_event *event);

/* The file of the last GOT_DROP, and the size of the last GOT_RESIZE. */
const char *display_dropped(const display *d);
extent display_size(const display *d);

void display_fill_screen(display *d, bool full);

/* Ends the wait of display_next with GOT_NOTHING. Safe from any thread. */
void display_wake(void);

/* Points the painter at the window's pixels. Sets `changed` if they moved or changed size. */
bool display_attach(display *d, painter *paint, bool *changed, problem *p);
void display_show(display *d, box changed);

bool display_is_visible(const display *d);
double display_frame_seconds(const display *d);

#endif
