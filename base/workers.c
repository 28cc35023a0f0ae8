#include "workers.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"
#include "thread.h"

struct workers {
    mutex lock;
    condition posted, finished;
    uint32_t count;
    uint32_t started;  /* helper threads */
    uint32_t numbered; /* those that have taken a number */
    uint32_t wanted;   /* helpers that may still join the job */
    uint32_t busy;
    bool closing;

    worker_task *task;
    void *context;
    size_t items;
    atomic_size_t next;

    thread_handle threads[];
};

static void work(workers *team, uint32_t worker)
{
    for (size_t item = team->next++; item < team->items; item = team->next++)
        team->task(team->context, item, worker);
}

static void *help(void *argument)
{
    workers *team = argument;
    mutex_lock(&team->lock);
    const uint32_t worker = ++team->numbered;
    while (!team->closing) {
        if (team->wanted == 0) {
            condition_wait(&team->posted, &team->lock);
            continue;
        }
        team->wanted--;
        team->busy++;
        mutex_unlock(&team->lock);
        work(team, worker);
        mutex_lock(&team->lock);
        if (--team->busy == 0)
            condition_signal(&team->finished);
    }
    mutex_unlock(&team->lock);
    return NULL;
}

workers *workers_create(uint32_t count)
{
    workers *team = calloc(1, sizeof *team + count * sizeof(thread_handle));
    if (team) {
        team->count = count;
        mutex_init(&team->lock);
        condition_init(&team->posted);
        condition_init(&team->finished);
    }
    return team;
}

uint32_t workers_count(const workers *team)
{
    return team->count;
}

void workers_run(workers *team, size_t items, worker_task *task, void *context)
{
    const uint32_t helpers = (uint32_t)CLAMP(items, 1, team->count) - 1;
    mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->items = items;
    team->next = 0;
    team->wanted = helpers;
    while (team->started < helpers && thread_start(&team->threads[team->started], help, team))
        team->started++;
    mutex_unlock(&team->lock);
    for (uint32_t i = 0; i < helpers; i++)
        condition_signal(&team->posted);

    work(team, 0);

    mutex_lock(&team->lock);
    team->wanted = 0; /* a helper that is slow to wake is not waited for */
    while (team->busy > 0)
        condition_wait(&team->finished, &team->lock);
    mutex_unlock(&team->lock);
}

enum { COPY_PIECE = 1 << 20 };

typedef struct {
    char *to;
    const char *from;
    size_t bytes;
} copy_job;

static void copy_piece(void *context, size_t item, uint32_t worker)
{
    (void)worker;
    const copy_job *job = context;
    const size_t offset = item * COPY_PIECE;
    memcpy(job->to + offset, job->from + offset, MIN(job->bytes - offset, COPY_PIECE));
}

void workers_copy(workers *team, void *to, const void *from, size_t bytes)
{
    workers_run(team, CEIL_DIV(bytes, COPY_PIECE), copy_piece, &(copy_job){to, from, bytes});
}

void workers_destroy(workers *team)
{
    if (!team)
        return;
    mutex_lock(&team->lock);
    team->closing = true;
    condition_broadcast(&team->posted);
    mutex_unlock(&team->lock);
    for (uint32_t i = 0; i < team->started; i++)
        thread_join(team->threads[i]);
    condition_destroy(&team->posted);
    condition_destroy(&team->finished);
    mutex_destroy(&team->lock);
    free(team);
}
