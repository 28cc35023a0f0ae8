#include "file_saver.h"

bool file_saver_prepare(file_saver *saver, const char *extension)
{
    if (saver->job.is_started) {
        notices_post(saver->notices, SEVERITY_CAUTION,
                     "The last file is still being saved. Try again in a moment.");
        return false;
    }
    saver->name = dated_name(saver->folder, extension);
    return true;
}

void file_saver_start(file_saver *saver, async_job_function *write, void *context)
{
    async_job_start(&saver->job, write, context);
}

void file_saver_collect(file_saver *saver, bool should_wait)
{
    if (!async_job_collect(&saver->job, should_wait))
        return;
    saver->is_failure_shown = false;
    if (saver->job.succeeded)
        notices_post(saver->notices, SEVERITY_GOOD, "Saved %s.", saver->name.text);
    else
        file_saver_report_failure(saver, &saver->job.message);
}

void file_saver_report_failure(file_saver *saver, const error_text *failure)
{
    saver->failure = *failure;
    saver->is_failure_shown = true;
    notices_dismiss(saver->notices);
}
