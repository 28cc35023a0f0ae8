/* The buttons above a pane: its view, as many of its settings as fit, and those that add and close panes. */
#ifndef WF_COMMANDS_PANE_HEADER_H
#define WF_COMMANDS_PANE_HEADER_H

#include "buttons.h"
#include "setting_menu.h"

void pane_header_add_buttons(button_list *buttons, const painter *p, const pane_list *panes, uint32_t number,
                             const input_report *in);

#endif
