/* What each key does. That depends on the pane that has the focus. */
#ifndef WF_COMMANDS_KEYS_H
#define WF_COMMANDS_KEYS_H

#include "key_list.h"
#include "setting_menu.h"

/* The command has no action if the key does nothing. */
ui_command command_for_key(int32_t key, const pane_list *panes, const input_report *in);

void list_keys(key_list *list, const pane_list *panes, const input_report *in);

#endif
