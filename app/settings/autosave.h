/* Keeps the preferences, and saves them in the background whenever they have changed. */
#ifndef WF_SETTINGS_AUTOSAVE_H
#define WF_SETTINGS_AUTOSAVE_H

#include "async_job.h"
#include "preferences.h"

/* A zeroed one remembers nothing. */
typedef struct {
    preferences current;
    bool has_changes; /* Whoever changes the current preferences sets this. */

    preferences saved, saving; /* They were so at the last save, and at the one that is under way. */
    async_job job;
} autosave;

/* Fails if some of the file was ignored. The rest is taken all the same. */
bool autosave_load(autosave *a, error_text *error);

void autosave_set(autosave *a, setting_id id, const char *text);

/* Starts a save if one is due. It fails once for each save that has failed. */
bool autosave_advance(autosave *a, bool should_wait, error_text *error);

#endif
