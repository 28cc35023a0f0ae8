#include "async_job.h"

#include <assert.h>
#include <stdlib.h>

static void *run(void *argument)
{
    async_job *job = argument;
    if (job->context)
        job->succeeded = job->function(job->context, &job->message);
    else
        error_set(&job->message, NO_MEMORY_TEXT);
    free(job->context);
    job->is_done = true;
    return NULL;
}

void async_job_start(async_job *job, async_job_function *function, void *context)
{
    assert(!job->is_started);
    *job = (async_job){.is_started = true, .function = function, .context = context};
    job->has_thread = thread_start(&job->thread, run, job);
    if (!job->has_thread)
        run(job);
}

bool async_job_collect(async_job *job, bool should_wait)
{
    if (!job->is_started)
        return false;
    if (!job->is_done && !should_wait)
        return false;
    if (job->has_thread)
        thread_join(job->thread);
    job->is_started = false;
    return true;
}
