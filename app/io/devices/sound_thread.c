#include "sound_thread.h"

#include <math.h>

#include "clock.h"
#include "interrupt.h"
#include "thread.h"

#define LAST_JOB_S 0.25

static struct {
    mutex lock;
    condition changed;
    bool started;
    sound_task *queue; /* The first task in it is running. */
} shared = {.lock = MUTEX_INITIALIZER, .changed = CONDITION_INITIALIZER};

static void *serve(void *unused)
{
    mutex_lock(&shared.lock);
    for (;;) {
        while (!shared.queue)
            condition_wait(&shared.changed, &shared.lock);
        sound_task *task = shared.queue;
        mutex_unlock(&shared.lock);
        task->job(task->context);
        mutex_lock(&shared.lock);
        shared.queue = task->next;
        task->pending = false;
        condition_broadcast(&shared.changed);
    }
    return unused;
}

void sound_thread_post(sound_task *task)
{
    mutex_lock(&shared.lock);
    if (!shared.started)
        shared.started = thread_start_detached(serve, NULL);
    if (!task->pending) {
        sound_task **link = &shared.queue;
        while (*link)
            link = &(*link)->next;
        task->next = NULL;
        task->pending = true;
        *link = task;
        condition_broadcast(&shared.changed);
    }
    mutex_unlock(&shared.lock);
}

void sound_thread_call(sound_job *job, void *context)
{
    sound_task task = {.job = job, .context = context};
    sound_thread_post(&task);
    mutex_lock(&shared.lock);
    while (task.pending)
        condition_wait(&shared.changed, &shared.lock);
    mutex_unlock(&shared.lock);
}

static bool await_idle(double seconds, bool yields_to_interrupt)
{
    const double deadline = seconds_now() + seconds;
    mutex_lock(&shared.lock);
    while (shared.queue && seconds_now() < deadline && !(yields_to_interrupt && interrupted())) {
        condition_wait_until(&shared.changed, &shared.lock, fmin(seconds_now() + 0.1, deadline));
    }
    const bool idle = !shared.queue;
    mutex_unlock(&shared.lock);
    return idle;
}

bool sound_thread_answers(error_text *error)
{
    if (!await_idle(SOUND_TIMEOUT_S, true))
        return FAILED(error, SOUND_IS_STUCK);
    return true;
}

void sound_thread_finish(sound_job *last_job)
{
    static sound_task last;
    mutex_lock(&shared.lock);
    const bool started = shared.started;
    mutex_unlock(&shared.lock);
    if (!started)
        return;
    last.job = last_job;
    sound_thread_post(&last);
    await_idle(LAST_JOB_S, false);
}
