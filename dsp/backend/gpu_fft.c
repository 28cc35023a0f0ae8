/* This plan does complex transforms on a GPU. */
#include <stdlib.h>

#include "gpu.h"

typedef struct {
    gpu *gpu;
    gpu_transform transform;
    uint32_t size;
    size_t batch;
} gpu_fft;

/* A batch is uploaded while the last is computed, so the two cannot share a buffer. */
static const buffer_name inputs[SLOTS] = {BUFFER_SIGNALS, BUFFER_SPECTRA};

static wf_status create(backend *on, const void *params, void **made)
{
    gpu *g = (gpu *)on;
    gpu_fft *plan = calloc(1, sizeof *plan);
    *made = plan;
    if (!plan)
        return OUT_OF_MEMORY();
    plan->gpu = g;
    plan->size = ((const fft_params *)params)->size;
    plan->batch = MAX(MIN(STAGE_BYTES, g->memory_limit / 32) / sizeof(wf_complex) / plan->size, 1);

    const size_t bytes = plan->batch * plan->size * sizeof(wf_complex);
    wf_gpu_plan_transform(g, &plan->transform, plan->size, "transform_points");
    wf_gpu_reserve_transfers(g, bytes, bytes);
    for (size_t slot = 0; slot < SLOTS; slot++)
        wf_gpu_reserve(g, &g->buffers[inputs[slot]], bytes);
    if (plan->transform.count > 1)
        wf_gpu_reserve(g, &g->buffers[BUFFER_BETWEEN], bytes);
    return wf_gpu_end_planning(g, plan->size);
}

static wf_status run(void *made, const void *given)
{
    const gpu_fft *plan = made;
    const fft_job *job = given;
    gpu *g = plan->gpu;
    for (size_t done = 0; done < job->count && !g->device->status; done += plan->batch) {
        const size_t count = MIN(plan->batch, job->count - done),
                     bytes = count * plan->size * sizeof(wf_complex);
        gpu_buffer *result = wf_gpu_begin_batch(g), *input = &g->buffers[inputs[g->out_slot]];
        wf_gpu_upload(g, input, 0, job->in + done * plan->size, bytes);
        wf_gpu_transform_points(g, &plan->transform, input, result, (uint32_t)count, job->inverse);
        wf_gpu_end_batch(g, job->out + done * plan->size, bytes);
    }
    return wf_gpu_finish(g);
}

const plan_ops wf_gpu_fft = {.create = create, .run = run, .destroy = free};
