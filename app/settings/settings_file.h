/* settings.ini, which holds the preferences. */
#ifndef WF_SETTINGS_SETTINGS_FILE_H
#define WF_SETTINGS_SETTINGS_FILE_H

#include "preferences.h"

/* Fills zeroed preferences with what it can take from the user's file. It fails if anything was ignored: the
 * file has then been moved aside, and should be saved. If it could not be moved, the preferences have no file
 * to be saved to. */
bool settings_file_load(preferences *prefs, error_text *error);

/* Makes the changes from `before` to `after` in the file as it is now, which another window may have changed.
 * The file is replaced whole or not at all. */
bool settings_file_save(const preferences *before, const preferences *after, error_text *error);

#endif
