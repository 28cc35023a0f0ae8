/* One run of the window, apart from the display and the analysis thread. It holds the window's parts and
 * connects them: it takes events and reports, and gives a picture and requests. */
#ifndef WF_COMMANDS_SESSION_H
#define WF_COMMANDS_SESSION_H

#include "analysis_thread.h"
#include "command_line.h"
#include "screen.h"

typedef struct session session;

/* Loads the preferences and opens the panes. Returns NULL on failure. */
session *session_create(const command_line *line, error_text *error);
/* The analysis thread must have stopped. It accepts NULL. */
void session_destroy(session *s);

/* Applies the stored and the given calibrations to the first input, which may be NULL if it has not opened.
 */
bool session_calibrate(session *s, const input_format *first, error_text *error);

/* These are the options together with the preferences. */
const settings *session_settings(const session *s);
screen *session_screen(session *s);
/* Fills in the tasks and the event queue. */
void session_connect(session *s, analysis_spec *spec);
/* Fills in all but the pace of the reports. */
void session_write_request(const session *s, analysis_request *request);

/* What the session wants of the desktop. */
typedef struct {
    bool is_finished, is_full_screen;
    bool is_moving; /* Something moves, or soon will. */
    pointer_shape pointer;
    box text_area; /* Text is typed here, unless it has no width. */

    /* Whoever acts on these two clears them. */
    bool wants_file_dialog;
    const char *copied;
} desktop_demands;

desktop_demands *session_demands(session *s);

void session_absorb(session *s, const analysis_report *report, double now);
void session_handle(session *s, const ui_event *event);
void session_open_file(session *s, const char *file);
/* The desktop has no file dialog, so the user is asked to type a name. */
void session_ask_for_file_name(session *s);
void session_remember_size(session *s, extent size);

/* Brings the screen, the tasks and the demands up to date. Call it before drawing. */
void session_update(session *s, double now, bool is_visible);

/* Whether everything that was asked for has been analysed and saved, as far as there is audio. */
bool session_is_settled(const session *s);

/* Takes in the analysis thread's last report, and waits for files to be saved. Returns false, having printed
 * why, if an output or an analysis has failed. */
bool session_conclude(session *s, const analysis_report *last);

#endif
