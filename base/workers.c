#include "workers.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"
#include "thread.h"

struct workers {
    mutex lock;
    condition job_posted, job_finished;
    uint32_t count;
    uint32_t started;  /* This many threads have been started, besides the calling one. */
    uint32_t numbered; /* This many of them have taken their worker number. */
    uint32_t wanted;   /* This many threads may still join the present job. */
    uint32_t busy;     /* This many threads have joined it and not yet finished. */
    bool closing;

    worker_task *task;
    void *context;
    size_t items;
    atomic_size_t next;

    thread_handle threads[];
};

static void run_items(workers *pool, uint32_t worker)
{
    for (size_t item = pool->next++; item < pool->items; item = pool->next++)
        pool->task(pool->context, item, worker);
}

static void *run_worker(void *argument)
{
    workers *pool = argument;
    mutex_lock(&pool->lock);
    pool->numbered++;
    const uint32_t worker = pool->numbered;
    assert(worker < pool->count);
    while (!pool->closing) {
        if (pool->wanted == 0) {
            condition_wait(&pool->job_posted, &pool->lock);
            continue;
        }
        pool->wanted--;
        pool->busy++;
        mutex_unlock(&pool->lock);
        run_items(pool, worker);
        mutex_lock(&pool->lock);
        pool->busy--;
        if (pool->busy == 0)
            condition_signal(&pool->job_finished);
    }
    mutex_unlock(&pool->lock);
    return NULL;
}

workers *workers_create(uint32_t count)
{
    workers *pool = calloc(1, sizeof *pool + count * sizeof(thread_handle));
    if (pool) {
        pool->count = count;
        mutex_init(&pool->lock);
        condition_init(&pool->job_posted);
        condition_init(&pool->job_finished);
    }
    return pool;
}

uint32_t workers_count(const workers *pool)
{
    return pool->count;
}

/* If the system refuses a thread, the others do its share. */
static void start_threads(workers *pool, uint32_t count)
{
    while (pool->started < count) {
        if (!thread_start(&pool->threads[pool->started], run_worker, pool))
            return;
        pool->started++;
    }
}

void workers_run(workers *pool, size_t items, worker_task *task, void *context)
{
    const uint32_t extra_threads = (uint32_t)CLAMP(items, 1, pool->count) - 1;
    mutex_lock(&pool->lock);
    assert(pool->busy == 0);
    pool->task = task;
    pool->context = context;
    pool->items = items;
    pool->next = 0;
    pool->wanted = extra_threads;
    start_threads(pool, extra_threads);
    mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < extra_threads; i++)
        condition_signal(&pool->job_posted);

    run_items(pool, 0);

    mutex_lock(&pool->lock);
    pool->wanted = 0; /* A thread that is slow to wake is not waited for. */
    while (pool->busy > 0)
        condition_wait(&pool->job_finished, &pool->lock);
    mutex_unlock(&pool->lock);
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

void workers_copy(workers *pool, void *to, const void *from, size_t bytes)
{
    workers_run(pool, CEIL_DIV(bytes, COPY_PIECE), copy_piece,
                &(copy_job){.to = to, .from = from, .bytes = bytes});
}

void workers_destroy(workers *pool)
{
    if (!pool)
        return;
    mutex_lock(&pool->lock);
    pool->closing = true;
    condition_broadcast(&pool->job_posted);
    mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->started; i++)
        thread_join(pool->threads[i]);
    condition_destroy(&pool->job_posted);
    condition_destroy(&pool->job_finished);
    mutex_destroy(&pool->lock);
    free(pool);
}
