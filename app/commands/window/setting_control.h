/* The one way in which the window changes a setting. */
#ifndef WF_COMMANDS_SETTING_CONTROL_H
#define WF_COMMANDS_SETTING_CONTROL_H

#include "input_control.h"
#include "pane_control.h"
#include "sound_control.h"

typedef struct {
    pane_control *panes;
    input_control *input;
    sound_control *sound;
} setting_control;

/* The text has to be valid. A pane's setting is changed in the pane that has the focus. */
void setting_control_set(const setting_control *control, setting_id id, const char *text);

/* Carries out ACTION_CHOOSE_VALUE or ACTION_TYPE_VALUE. It fails, with a sentence for the user, if the typed
 * text is refused. */
bool setting_control_run(const setting_control *control, ui_command command, const char *typed,
                         error_text *complaint);

/* Raises the input's rate when a pane has come to want ultrasound. An input that is opening is waited for. */
void setting_control_update(const setting_control *control);

#endif
