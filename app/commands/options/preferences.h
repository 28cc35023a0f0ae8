/* What the window remembers from one run to the next, in an INI file. */
#ifndef WF_COMMANDS_PREFERENCES_H
#define WF_COMMANDS_PREFERENCES_H

#include "settings.h"
#include "stored_calibrations.h"

/* All zeros remembers nothing, and has nowhere to save. */
typedef struct {
    path file;
    char values[MAX_SETTINGS][NAME_SIZE]; /* by row of the table; empty if it was never changed */
    device_identity device;
    stored_calibrations calibrations;
} preferences;

/* Takes what it can from the user's file. False if anything was ignored: the file has then been moved aside,
 * and should be saved. If it could not be moved there is no longer a file to save to. */
bool preferences_load(preferences *prefs, error_text *error);

/* Fills in what the command line left open. The input, which comes with its format, only if that named none.
 */
void preferences_apply(const preferences *prefs, settings *s, bool input_named);

void preferences_set(preferences *prefs, const char *name, const char *text);

/* Makes the changes from `before` to `after` in the file as it is now, which another window may have changed.
 * The file is replaced whole or not at all. */
bool preferences_save(const preferences *before, const preferences *after, error_text *error);

#endif
