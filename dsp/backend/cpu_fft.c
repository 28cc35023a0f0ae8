/* This plan does complex transforms on the CPU. The inverse is the conjugate of the forward transform of the
 * conjugate. */
#include <stdlib.h>

#include "cpu_transform.h"

typedef struct {
    cpu_transform transform;
    workers *workers;
    const fft_job *job;
    size_t points_per_item;
} cpu_fft;

static wf_status create(backend *on, const void *params, void **made)
{
    const uint32_t size = ((const fft_params *)params)->size;
    cpu_fft *plan = calloc(1, sizeof *plan);
    *made = plan;
    if (!plan)
        return OUT_OF_MEMORY();
    plan->workers = on->workers;
    plan->points_per_item = MAX(size, POINTS_PER_ITEM);
    return wf_cpu_transform_create(&plan->transform, size, workers_count(on->workers));
}

VECTORISED static void copy_scaled(float *restrict to, const float *restrict from, size_t points, float2 gain)
{
    for (size_t i = 0; i < 2 * points; i += 2) {
        to[i] = from[i] * gain.x;
        to[i + 1] = from[i + 1] * gain.y;
    }
}

static void run_item(void *context, size_t item, uint32_t worker)
{
    const cpu_fft *plan = context;
    const cpu_transform *transform = &plan->transform;
    const fft_job *job = plan->job;
    float sign = 1, gain = 1;
    if (job->inverse) {
        sign = -1;
        gain = 1.0f / (float)transform->size;
    }
    const size_t batch = (size_t)transform->batch * transform->size;
    const size_t end = MIN((item + 1) * plan->points_per_item, job->count * transform->size);
    for (size_t at = item * plan->points_per_item; at < end; at += batch) {
        const size_t points = MIN(batch, end - at);
        copy_scaled((float *)wf_cpu_transform_input(transform, worker), (const float *)(job->in + at), points,
                    COMPLEX(1.0f, sign));
        copy_scaled((float *)(job->out + at), (const float *)wf_cpu_transform_run(transform, worker), points,
                    COMPLEX(gain, sign * gain));
    }
}

static wf_status run(void *made, const void *job)
{
    cpu_fft *plan = made;
    plan->job = job;
    workers_run(plan->workers, CEIL_DIV(plan->job->count * plan->transform.size, plan->points_per_item),
                run_item, plan);
    return WF_OK;
}

static void destroy(void *made)
{
    wf_cpu_transform_destroy(&((cpu_fft *)made)->transform);
    free(made);
}

const plan_ops wf_cpu_fft = {.create = create, .run = run, .destroy = destroy};
