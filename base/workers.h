/* Threads that share out the items of one job at a time, and sleep between jobs. */
#ifndef WF_BASE_WORKERS_H
#define WF_BASE_WORKERS_H

#include <stddef.h>
#include <stdint.h>

#include "thread.h"

typedef struct workers workers;

/* `worker` is below workers_count, and no two running tasks have the same one. */
typedef void worker_task(void *context, size_t item, uint32_t worker);

/* `count` includes the calling thread. The others start when a job first needs them. */
workers *workers_create(uint32_t count);
uint32_t workers_count(const workers *team);

/* Returns when every item is done. A single item runs on the calling thread and wakes nobody. */
void workers_run(workers *team, size_t items, worker_task *task, void *context);

/* memcpy, shared out when it is large. */
void workers_copy(workers *team, void *to, const void *from, size_t bytes);

/* Accepts NULL. */
void workers_destroy(workers *team);

#endif
