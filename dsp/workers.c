#include "workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

struct workers {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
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

    pthread_t threads[];
};

uint32_t wf_core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : (uint32_t)CPU_COUNT(&allowed);
}

static void work(workers *team, uint32_t worker)
{
    for (size_t item = team->next++; item < team->items; item = team->next++)
        team->task(team->context, item, worker);
}

static void *help(void *argument)
{
    workers *team = argument;
    pthread_mutex_lock(&team->lock);
    const uint32_t worker = ++team->numbered;
    while (!team->closing) {
        if (team->wanted == 0) {
            pthread_cond_wait(&team->posted, &team->lock);
            continue;
        }
        team->wanted--;
        team->busy++;
        pthread_mutex_unlock(&team->lock);
        work(team, worker);
        pthread_mutex_lock(&team->lock);
        if (--team->busy == 0)
            pthread_cond_signal(&team->finished);
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

workers *wf_workers_create(uint32_t count)
{
    workers *team = calloc(1, sizeof *team + count * sizeof(pthread_t));
    if (team) {
        team->count = count;
        pthread_mutex_init(&team->lock, NULL);
        pthread_cond_init(&team->posted, NULL);
        pthread_cond_init(&team->finished, NULL);
    }
    return team;
}

uint32_t wf_workers_count(const workers *team)
{
    return team->count;
}

void wf_workers_run(workers *team, size_t items, worker_task *task, void *context)
{
    const uint32_t helpers = (uint32_t)CLAMP(items, 1, team->count) - 1;
    pthread_mutex_lock(&team->lock);
    team->task = task;
    team->context = context;
    team->items = items;
    team->next = 0;
    team->wanted = helpers;
    while (team->started < helpers && pthread_create(&team->threads[team->started], NULL, help, team) == 0)
        team->started++;
    pthread_mutex_unlock(&team->lock);
    for (uint32_t i = 0; i < helpers; i++)
        pthread_cond_signal(&team->posted);

    work(team, 0);

    pthread_mutex_lock(&team->lock);
    team->wanted = 0; /* a helper that is slow to wake is not waited for */
    while (team->busy > 0)
        pthread_cond_wait(&team->finished, &team->lock);
    pthread_mutex_unlock(&team->lock);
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

void wf_workers_copy(workers *team, void *to, const void *from, size_t bytes)
{
    wf_workers_run(team, CEIL_DIV(bytes, COPY_PIECE), copy_piece, &(copy_job){to, from, bytes});
}

void wf_workers_destroy(workers *team)
{
    if (!team)
        return;
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->posted);
    pthread_mutex_unlock(&team->lock);
    for (uint32_t i = 0; i < team->started; i++)
        pthread_join(team->threads[i], NULL);
    pthread_cond_destroy(&team->posted);
    pthread_cond_destroy(&team->finished);
    pthread_mutex_destroy(&team->lock);
    free(team);
}
