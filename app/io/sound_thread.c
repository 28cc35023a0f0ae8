#include "sound_thread.h"

#include <math.h>
#include <pthread.h>

#include "clock.h"
#include "interrupt.h"

#define LAST_JOB_S 0.25

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool started;
    sound_task *queue; /* The first task in it is running. */
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void *serve(void *unused)
{
    pthread_mutex_lock(&shared.lock);
    for (;;) {
        while (!shared.queue)
            pthread_cond_wait(&shared.changed, &shared.lock);
        sound_task *task = shared.queue;
        pthread_mutex_unlock(&shared.lock);
        task->job(task->context);
        pthread_mutex_lock(&shared.lock);
        shared.queue = task->next;
        task->pending = false;
        pthread_cond_broadcast(&shared.changed);
    }
    return unused;
}

void sound_thread_post(sound_task *task)
{
    pthread_mutex_lock(&shared.lock);
    pthread_t thread;
    if (!shared.started && pthread_create(&thread, NULL, serve, NULL) == 0) {
        pthread_detach(thread);
        shared.started = true;
    }
    if (!task->pending) {
        sound_task **link = &shared.queue;
        while (*link)
            link = &(*link)->next;
        task->next = NULL;
        task->pending = true;
        *link = task;
        pthread_cond_broadcast(&shared.changed);
    }
    pthread_mutex_unlock(&shared.lock);
}

void sound_thread_call(sound_job *job, void *context)
{
    sound_task task = {.job = job, .context = context};
    sound_thread_post(&task);
    pthread_mutex_lock(&shared.lock);
    while (task.pending)
        pthread_cond_wait(&shared.changed, &shared.lock);
    pthread_mutex_unlock(&shared.lock);
}

static bool await_idle(double seconds, bool yields_to_interrupt)
{
    const double deadline = seconds_now() + seconds;
    pthread_mutex_lock(&shared.lock);
    while (shared.queue && seconds_now() < deadline && !(yields_to_interrupt && interrupted())) {
        const struct timespec soon = timespec_of(fmin(seconds_now() + 0.1, deadline));
        pthread_cond_clockwait(&shared.changed, &shared.lock, CLOCK_MONOTONIC, &soon);
    }
    const bool idle = !shared.queue;
    pthread_mutex_unlock(&shared.lock);
    return idle;
}

bool sound_thread_answers(problem *error)
{
    if (!await_idle(SOUND_PATIENCE_S, true))
        return FAILED(error, SOUND_IS_STUCK);
    return true;
}

void sound_thread_finish(sound_job *last_job)
{
    static sound_task last;
    pthread_mutex_lock(&shared.lock);
    const bool started = shared.started;
    pthread_mutex_unlock(&shared.lock);
    if (!started)
        return;
    last.job = last_job;
    sound_thread_post(&last);
    await_idle(LAST_JOB_S, false);
}
