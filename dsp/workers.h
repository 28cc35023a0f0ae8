/* Threads that share out the items of one job at a time, and sleep between jobs. */
#ifndef WF_WORKERS_H
#define WF_WORKERS_H

#include <stddef.h>
#include <stdint.h>

#include <wavefall/engine.h>

typedef struct workers workers;

/* `worker` is below wf_workers_count, and no two running tasks have the same one. */
typedef void worker_task(void *context, size_t item, uint32_t worker);

/* The cores that this process may run on. */
uint32_t wf_core_count(void);

/* `count` includes the calling thread. The others start when a job first needs them. */
workers *wf_workers_create(uint32_t count);
uint32_t wf_workers_count(const workers *team);

/* Returns when every item is done. A single item runs on the calling thread and wakes nobody. */
void wf_workers_run(workers *team, size_t items, worker_task *task, void *context);

/* memcpy, shared out when it is large. */
void wf_workers_copy(workers *team, void *to, const void *from, size_t bytes);

/* The threads that an engine's CPU back end uses. They are free between its jobs. */
workers *wf_engine_workers(const wf_engine *engine);

/* Accepts NULL. */
void wf_workers_destroy(workers *team);

#endif
