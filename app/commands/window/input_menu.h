/* The input list, and the two questions that follow from it. */
#ifndef WF_COMMANDS_INPUT_MENU_H
#define WF_COMMANDS_INPUT_MENU_H

#include "actions.h"
#include "input_control.h"
#include "menu.h"

void fill_input_menu(menu *m, const input_control *control);
void fill_clear_history_menu(menu *m);
void fill_calibrated_channel_menu(menu *m, const input_control *control);

/* Carries out a choice from any of them. */
void input_menu_run(input_control *control, ui_command command);

/* Returns a sentence that names the microphones that could be chosen instead of the present input. */
error_text other_microphones(const input_control *control);

/* Returns as much of an input's name as a label holds. */
label short_name(const char *name);

#endif
