/* A cpu_transform does forward complex transforms through FFTW. It is planned in microseconds, and threads
 * can share it. */
#ifndef WF_CPU_TRANSFORM_H
#define WF_CPU_TRANSFORM_H

#include <fftw3.h>

#include "backend.h"

/* It takes this many points for waking another thread to pay. */
enum { POINTS_PER_ITEM = 1 << 16 };

/* A core prefetches beyond what it reads. Without this gap between workspaces, it would take cache lines from
 * the next thread. */
enum { THREAD_GAP_BYTES = 16384 };

typedef struct {
    uint32_t size;
    /* One call does this many transforms: several, if they are so small that the call would dominate. */
    uint32_t batch;
    /* There are several rows if the size is beyond the first-level cache, and is done as a matrix. */
    uint32_t rows;
    /* A thread's output lies `half` points after its input, and the next thread's input `pitch` points after
     * it. */
    size_t half, pitch;
    fftwf_plan along, across;
    float2 *twiddles;
    float2 *workspace;
} cpu_transform;

/* The transform must be destroyed even after a failure. */
wf_status wf_cpu_transform_create(cpu_transform *transform, uint32_t size, uint32_t threads);

/* Returns where a thread puts its batch of inputs. */
float2 *wf_cpu_transform_input(const cpu_transform *transform, uint32_t worker);

/* Transforms that thread's batch and returns the results, which the thread may overwrite, as it may the
 * inputs. */
float2 *wf_cpu_transform_run(const cpu_transform *transform, uint32_t worker);

void wf_cpu_transform_destroy(cpu_transform *transform);

/* FFTW makes and destroys plans on one thread at a time. */
void wf_lock_planner(void);
void wf_unlock_planner(void);

/* Returns memory that is aligned for any vector, or NULL. The caller releases it with free. */
void *wf_cpu_allocate(size_t bytes);

#endif
