#include "autosave.h"

#include <stdlib.h>

#include "settings_file.h"

typedef struct {
    const preferences *before, *after;
} preferences_change;

bool autosave_load(autosave *a, error_text *error)
{
    const bool is_whole = settings_file_load(&a->current, error);
    if (is_whole)
        a->saved = a->current;
    a->has_changes = !is_whole;
    return is_whole;
}

void autosave_set(autosave *a, setting_id id, const char *text)
{
    preferences_set(&a->current, id, text);
    a->has_changes = true;
}

static bool save(void *context, error_text *message)
{
    const preferences_change *change = context;
    return settings_file_save(change->before, change->after, message);
}

static bool collect(autosave *a, bool should_wait, error_text *error)
{
    if (!async_job_collect(&a->job, should_wait))
        return true;
    if (!a->job.succeeded)
        return FAILED(error, "%s", a->job.message.text);
    a->saved = a->saving;
    return true;
}

bool autosave_advance(autosave *a, bool should_wait, error_text *error)
{
    const bool has_succeeded = collect(a, should_wait, error);
    if (!a->has_changes || a->job.is_started)
        return has_succeeded;

    a->saving = a->current;
    a->has_changes = false;
    preferences_change *change = malloc(sizeof *change);
    if (change)
        *change = (preferences_change){.before = &a->saved, .after = &a->saving};
    async_job_start(&a->job, save, change);
    return collect(a, should_wait, error) && has_succeeded;
}
