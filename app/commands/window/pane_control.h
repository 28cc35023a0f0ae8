/* Changes the window's panes as the user asks, and remembers them.
 *
 * What the user chooses while there is a single pane is remembered as a plain setting, which every later pane
 * starts from. A pane's other settings are remembered within the layout. */
#ifndef WF_COMMANDS_PANE_CONTROL_H
#define WF_COMMANDS_PANE_CONTROL_H

#include "actions.h"
#include "autosave.h"
#include "panes/pane_list.h"

typedef struct {
    pane_list list;
    autosave *saved;
    bool is_from_option; /* The layout began as that of --view, so it is not remembered. */
    bool has_changed;    /* The user has changed the layout since it was last remembered. */
} pane_control;

/* Opens the layout of the list's base settings. */
bool pane_control_begin(pane_control *control, error_text *error);

/* Carries out one of its actions. It fails, with a sentence for the user, if the typed text is refused. */
bool pane_control_run(pane_control *control, ui_command command, const char *typed, error_text *complaint);

/* Gives a text file to the pane that has the focus, or else to the first that takes one. */
void pane_control_open_text_file(pane_control *control, const char *file);

bool pane_control_wants_ultrasound(const pane_control *control);

/* Gives up settings that the input cannot meet, and passes changes on to be saved. */
void pane_control_update(pane_control *control);

#endif
