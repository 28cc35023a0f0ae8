/* The window's loop. It joins a session to the display and to the analysis thread. */
#ifndef WF_COMMANDS_WINDOW_LOOP_H
#define WF_COMMANDS_WINDOW_LOOP_H

#include "session.h"

typedef struct window_loop window_loop;

/* The command line has to outlive the window. Returns NULL on failure. */
window_loop *window_loop_open(const command_line *line, error_text *error);

session *window_loop_session(window_loop *w);

/* Waits until there is something to do, handles every event that has come, and draws. */
bool window_loop_step(window_loop *w, error_text *error);

/* Handles one event as if the display had given it. */
bool window_loop_handle(window_loop *w, const ui_event *event, error_text *error);

/* Draws everything anew and returns it, with pixels that the caller frees. They are NULL on failure. */
canvas window_loop_capture(window_loop *w, error_text *error);

/* Completes every output and frees the window. Returns false, having printed why, if anything has failed. */
bool window_loop_close(window_loop *w);

#endif
