/* The menus that choose views and layouts. */
#ifndef WF_COMMANDS_LAYOUT_MENU_H
#define WF_COMMANDS_LAYOUT_MENU_H

#include "actions.h"
#include "menu.h"
#include "panes/pane_list.h"

void fill_view_menu(menu *m, size_t present_type);
void fill_split_menu(menu *m);
void fill_layout_menu(menu *m, const pane_list *panes, const preferences *prefs);
void fill_forget_layout_menu(menu *m, const preferences *prefs);

/* Returns the name of the layout that the panes have, however they have been resized. */
label present_layout_name(const pane_list *panes, const preferences *prefs);

#endif
