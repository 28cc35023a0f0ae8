/* Forward complex transforms through FFTW, planned in microseconds and shared between threads. */
#ifndef WF_CPU_TRANSFORM_H
#define WF_CPU_TRANSFORM_H

#include <fftw3.h>

#include "backend.h"

/* Points worth waking another thread for. */
enum { POINTS_PER_ITEM = 1 << 16 };

/* A core fetches ahead of what it reads, and would take the start of its neighbour's workspace from under it.
 */
enum { THREAD_GAP_BYTES = 16384 };

typedef struct {
    uint32_t size;
    uint32_t batch; /* transforms in one call: several, when they are so small that the call would dominate */
    uint32_t rows;  /* more than one when the size is past the first-level cache and is done as a matrix */
    size_t half, pitch; /* points from a thread's input to its output, and to the next thread's input */
    fftwf_plan along, across;
    float2 *twiddles;
    float2 *workspace;
} cpu_transform;

/* After a failure, too, the transform must be destroyed. */
wf_status wf_cpu_transform_create(cpu_transform *transform, uint32_t size, uint32_t threads);

/* Where a thread puts its batch of inputs. */
float2 *wf_cpu_transform_input(const cpu_transform *transform, uint32_t worker);

/* Transforms that thread's batch and returns the results, which the thread may overwrite, as it may the
 * inputs. */
float2 *wf_cpu_transform_run(const cpu_transform *transform, uint32_t worker);

void wf_cpu_transform_destroy(cpu_transform *transform);

/* FFTW makes and destroys plans on one thread at a time. */
void wf_lock_planner(void);
void wf_unlock_planner(void);

/* Memory aligned for any vector, to be released with free. */
void *wf_cpu_allocate(size_t bytes);

#endif
