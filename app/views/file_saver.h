/* Saves the window's small files in the background, one at a time, and says how that went. It also keeps the
 * last failure of any output. */
#ifndef WF_VIEWS_FILE_SAVER_H
#define WF_VIEWS_FILE_SAVER_H

#include "async_job.h"
#include "notices.h"
#include "path.h"

/* One is idle if all but its first two fields are zero. */
typedef struct {
    notices *notices;
    const char *folder;

    async_job job;
    path name; /* The job is writing this file, or wrote it last. */
    error_text failure;
    bool is_failure_shown; /* It shows until Esc, or until something else is saved or recorded. */
} file_saver;

/* Chooses a dated name for the next file. If the last one is still being saved, this says so and returns
 * false. */
bool file_saver_prepare(file_saver *saver, const char *extension);

/* Starts writing the prepared file. The context is freed afterwards, and may be NULL for lack of memory. */
void file_saver_start(file_saver *saver, async_job_function *write, void *context);

void file_saver_collect(file_saver *saver, bool should_wait);

void file_saver_report_failure(file_saver *saver, const error_text *failure);

#endif
