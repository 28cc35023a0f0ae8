/* Fills the menu that a command opens. */
#ifndef WF_COMMANDS_MENUS_H
#define WF_COMMANDS_MENUS_H

#include "buttons.h"
#include "input_control.h"
#include "setting_menu.h"

typedef struct {
    const pane_list *panes;
    const input_control *input;
    const preferences *preferences;
    const button_list *buttons; /* A setting that has a button needs no place in another menu. */
} menu_sources;

/* A menu without choices or a text field has nothing to offer any more. */
void fill_menu(menu *m, ui_command opener, const menu_sources *sources);

#endif
