/* What an open menu offers. */
#ifndef WF_UI_MENU_H
#define WF_UI_MENU_H

#include "events.h"

enum { MAX_CHOICES = 160 };

typedef struct {
    ui_command command;
    label text;
    label detail;    /* This is shown at the right, as a key or a format is. */
    bool is_ruled;   /* A line goes above it. */
    bool is_current; /* It has a dot, and is lit when the menu opens. */
} menu_choice;

typedef struct {
    uint32_t count;
    menu_choice choices[MAX_CHOICES];
    uint32_t safe_choice; /* If the lit choice goes while the menu is open, this one is lit instead. */

    /* If this command has an action, the menu has a text field, and the command takes what is typed. */
    ui_command typed;
    label hint;
} menu;

void menu_clear(menu *m);

/* Returns the choice, for its other fields to be set. A full menu keeps only the last of the extra ones. */
menu_choice *menu_add(menu *m, ui_command command, label text);

/* Puts a line above the choice of this index, if there is one and it is not the first. */
void menu_rule_at(menu *m, uint32_t index);

#endif
