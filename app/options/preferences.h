/* What the window remembers from one run to the next, in an INI file. */
#ifndef WF_APP_PREFERENCES_H
#define WF_APP_PREFERENCES_H

#include "output/paths.h"
#include "settings.h"

/* All zeros remembers nothing, and has nowhere to save. */
typedef struct {
    path file;
    char values[MAX_SETTINGS][NAME_SIZE]; /* by row of the table; empty if it was never changed */
    char host_api[NAME_SIZE];             /* of the device */
} preferences;

/* Takes what it can from the user's file. False if anything was ignored: the file has then been copied, and
 * should be saved. If it could not be copied there is no longer a file to save to. */
bool preferences_load(preferences *prefs, problem *p);

/* Fills in what the command line left open. The input, which comes with its rate, only if that named none. */
void preferences_apply(const preferences *prefs, settings *s, bool input_named);

void preferences_set(preferences *prefs, const char *name, const char *text);

/* The file is replaced whole or not at all. */
bool preferences_save(const preferences *prefs, problem *p);

#endif
