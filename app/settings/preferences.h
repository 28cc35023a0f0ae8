/* What the window remembers from one run to the next. */
#ifndef WF_SETTINGS_PREFERENCES_H
#define WF_SETTINGS_PREFERENCES_H

#include "settings.h"
#include "stored_calibrations.h"

enum { LAYOUT_TEXT_SIZE = 8192, MAX_SAVED_LAYOUTS = 16 };

/* One without a name is a free place. */
typedef struct {
    label name;
    char text[LAYOUT_TEXT_SIZE];
} saved_layout;

/* Zeroed preferences remember nothing, and have nowhere to be saved. */
typedef struct {
    path file;
    label values[MAX_SETTINGS]; /* Each row of the table has one, which is empty if it was never changed. */
    char layout[LAYOUT_TEXT_SIZE]; /* This is the value of --view, which can be too long for a label. */
    device_identity device;
    stored_calibrations calibrations;
    saved_layout layouts[MAX_SAVED_LAYOUTS];
} preferences;

const char *preferences_get(const preferences *prefs, setting_id id);
void preferences_set(preferences *prefs, setting_id id, const char *text);

/* Fills in what the command line left open. The input and its format are filled in only if it named none. */
void preferences_apply(const preferences *prefs, settings *s, bool is_input_named);

/* Adds or replaces a named layout. Empty text removes it. Returns false if there are too many. */
bool preferences_set_layout(preferences *prefs, const char *name, const char *text);

/* Makes the changes from `before` to `after` in preferences that another window may have changed. */
bool preferences_merge(preferences *prefs, const preferences *before, const preferences *after,
                       error_text *error);

#endif
