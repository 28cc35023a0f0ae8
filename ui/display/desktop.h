/* Connects to the desktop, and opens a window that suits it. */
#ifndef WF_UI_DESKTOP_H
#define WF_UI_DESKTOP_H

#include "error_text.h"
#include "painter.h"
#include "presenter.h"

typedef struct {
    bool is_x11, is_wayland;
    bool is_unseen;    /* The user has chosen a video driver without a screen. */
    bool may_have_gpu; /* Trying OpenGL takes time and memory, so it is not tried where it cannot be real. */
    double scale;      /* Text is this much larger, on top of any extra pixels that the window gets. */
} desktop;

bool desktop_connect(desktop *found, error_text *error);

/* Opens the window, and returns the presenter that holds it, or NULL on failure. A size of zero means the
 * usual size. */
presenter *desktop_open_window(const desktop *on, extent size, error_text *error);

#endif
