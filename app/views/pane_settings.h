/* One pane's settings, and which of them are its own. */
#ifndef WF_VIEWS_PANE_SETTINGS_H
#define WF_VIEWS_PANE_SETTINGS_H

#include "settings.h"

typedef struct {
    settings values;
    interval unzoomed_freq; /* Zooming changes values.freq, and a reset brings this back. */
    label displaced_freq;   /* The pane had these frequencies until an input lacked them. */

    /* For each row of the table, these have the value that the pane remembers, or nothing, and whether that
     * has yet to be saved. An option can override a remembered value for one run. */
    label own[MAX_SETTINGS];
    bool is_unsaved[MAX_SETTINGS];
} pane_settings;

void pane_settings_init(pane_settings *pane, const settings *base);

typedef enum {
    CHOSEN_NOW,     /* The user has just chosen it in the window. */
    CHOSEN_EARLIER, /* It comes from the saved layout, so it yields to an option. */
    CHOSEN_FOR_RUN, /* It comes from --view. */
} choice_origin;

/* Sets a value as the pane's own. A preset sets all of its settings. It changes nothing if the text is
 * refused. */
bool pane_settings_choose(pane_settings *pane, setting_id id, const char *text, choice_origin origin,
                          error_text *error);

#endif
