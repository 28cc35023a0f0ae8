/* The buttons along the top of the window, and those that play. */
#ifndef WF_COMMANDS_TOOLBAR_H
#define WF_COMMANDS_TOOLBAR_H

#include "buttons.h"
#include "messages.h"
#include "setting_menu.h"

/* What the buttons show. */
typedef struct {
    label input_name, layout_name;
    severity input_severity;
    bool is_stream, is_paused, is_recording, is_generating;
    double play_speed; /* It is zero while nothing is playing. */
} toolbar_state;

bool is_same_toolbar_state(const toolbar_state *a, const toolbar_state *b);

/* Fills in the input's name and severity. */
void toolbar_describe_input(toolbar_state *state, const input_report *in);

/* Returns the part of the row that is left for the level meters. */
box toolbar_add_buttons(button_list *buttons, const painter *p, box row, const toolbar_state *state,
                        const view *focused, const input_report *in);

/* Cuts their places from the right of the row. */
void toolbar_add_play_buttons(button_list *buttons, const painter *p, box *row, const toolbar_state *state);

#endif
