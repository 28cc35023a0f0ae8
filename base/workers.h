/* Workers are threads that share out the items of one job at a time, and sleep between jobs. */
#ifndef WF_BASE_WORKERS_H
#define WF_BASE_WORKERS_H

#include <stddef.h>
#include <stdint.h>

#include "thread.h"

typedef struct workers workers;

/* `worker` is below workers_count, and no two running tasks have the same one. */
typedef void worker_task(void *context, size_t item, uint32_t worker);

/* `count` includes the calling thread. The other threads start when a job first needs them. Returns NULL
 * without memory. */
workers *workers_create(uint32_t count);
uint32_t workers_count(const workers *pool);

/* Returns when every item is done. A single item runs on the calling thread and wakes nobody. */
void workers_run(workers *pool, size_t items, worker_task *task, void *context);

/* Copies as memcpy does, and shares a large copy among the workers. */
void workers_copy(workers *pool, void *to, const void *from, size_t bytes);

/* It accepts NULL. */
void workers_destroy(workers *pool);

#endif
