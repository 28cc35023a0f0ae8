/* One pane's settings, and which of them are its own. */
#ifndef WF_VIEWS_PANE_SETTINGS_H
#define WF_VIEWS_PANE_SETTINGS_H

#include "automatic.h"

typedef struct {
    settings values;
    interval unzoomed_freq; /* Zooming changes values.freq, and a reset brings this back. */
    bool is_zoomed;
    label displaced[MAX_SETTINGS]; /* The pane had these values until they did not suit an input. */

    /* For each row of the table, these have the value that the pane remembers, or nothing, and whether that
     * has yet to be saved. An option can override a remembered value for one run. */
    label own[MAX_SETTINGS];
    bool is_unsaved[MAX_SETTINGS];
} pane_settings;

void pane_settings_init(pane_settings *pane, const settings *base);

typedef enum {
    CHOSEN_NOW,     /* The user has just chosen it in the window. */
    CHOSEN_EARLIER, /* It comes from the saved layout, so it yields to an option. */
    CHOSEN_BY_NAME, /* It comes from a layout that the user has chosen by its name. */
    CHOSEN_FOR_RUN, /* It comes from --view, and counts as an option. */
} choice_origin;

/* Sets a value as the pane's own. A preset sets all of its settings. It changes nothing if the text is
 * refused. */
bool pane_settings_choose(pane_settings *pane, setting_id id, const char *text, choice_origin origin,
                          error_text *error);

/* Puts a view's choices into effect. */
void pane_settings_resolve(pane_settings *pane, const auto_values *chosen, uint32_t rate);

void pane_settings_zoom(pane_settings *pane, interval freq);
void pane_settings_unzoom(pane_settings *pane);

/* Gives a setting another value for the present input only. */
void pane_settings_displace(pane_settings *pane, setting_id id, const char *text);
/* Makes a setting automatic in that way, unless it is already or an option gave it. Returns whether it did.
 */
bool pane_settings_give_way(pane_settings *pane, setting_id id);
/* Brings back what was displaced. */
void pane_settings_restore(pane_settings *pane);

#endif
