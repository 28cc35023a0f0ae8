/* The menu of one setting, as a view and the input allow it. */
#ifndef WF_COMMANDS_SETTING_MENU_H
#define WF_COMMANDS_SETTING_MENU_H

#include "actions.h"
#include "input_manager.h"
#include "menu.h"
#include "panes/pane_list.h"

bool setting_has_menu(setting_id id, const view *v, const input_report *in);

/* Returns what the setting's button or key does. That opens its menu, or flips it if it is a switch. */
ui_command setting_menu_command(setting_id id, uint32_t pane_number, const view *v, const input_report *in);

/* Returns one choice as it would be typed, or nothing past the last. */
label setting_menu_choice(setting_id id, uint32_t index, const input_report *in);

/* Returns the present value as the menu's button shows it. */
label setting_menu_value(setting_id id, const view *v, const input_report *in);

void fill_setting_menu(menu *m, setting_id id, const view *v, const input_report *in);

/* Spells typed text as a value of the setting, or says what it must be. */
bool setting_menu_read(setting_id id, const char *typed, label *value, error_text *complaint);

#endif
