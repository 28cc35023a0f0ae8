/* An asynchronous job does work that may block, such as writing a file, on a thread of its own, so that the
 * window does not wait. */
#ifndef WF_BASE_ASYNC_JOB_H
#define WF_BASE_ASYNC_JOB_H

#include <stdatomic.h>

#include "error_text.h"
#include "thread.h"

/* A job's function may leave a message whether it succeeds or not. */
typedef bool async_job_function(void *context, error_text *message);

/* A zeroed job is idle. */
typedef struct {
    bool is_started, has_thread;
    atomic_bool is_done;
    thread_handle thread;
    async_job_function *function;
    void *context;
    bool succeeded;
    error_text message;
} async_job;

/* Starts an idle job, which frees the context when it is done. A NULL context fails for lack of memory. */
void async_job_start(async_job *job, async_job_function *function, void *context);

/* Returns true once for each start, when the job is over. It is then idle again. */
bool async_job_collect(async_job *job, bool should_wait);

#endif
