/* This plan counts the spectra where a GPU's STFT leaves them. Its cells stay on the device, and are zero
 * between jobs. */
#include <stdlib.h>

#include "gpu.h"

typedef struct {
    gpu *gpu;
    const histogram_params *params;
    void *stft;
    const gpu_kernel *count_levels, *take_counts;
    gpu_buffer points, cells;
} gpu_histogram;

static size_t cells_per_transfer(const gpu_histogram *plan)
{
    return MIN(cell_count(plan->params), STAGE_BYTES / sizeof(uint32_t));
}

static wf_status create(backend *on, const void *given, void **made)
{
    gpu *g = (gpu *)on;
    const histogram_params *params = given;
    gpu_histogram *plan = calloc(1, sizeof *plan);
    *made = plan;
    if (!plan)
        return OUT_OF_MEMORY();
    plan->gpu = g;
    plan->params = params;
    const wf_status status = wf_gpu_stft.create(on, &params->spectra, &plan->stft);
    if (status)
        return status;
    uint32_t *zeros = calloc(cell_count(params), sizeof *zeros);
    if (!zeros)
        return OUT_OF_MEMORY();
    plan->count_levels = wf_gpu_picture_kernel(g, "count_levels");
    plan->take_counts = wf_gpu_picture_kernel(g, "take_counts");
    wf_gpu_reserve_transfers(g, 0, cells_per_transfer(plan) * sizeof *zeros);
    wf_gpu_store(g, &plan->points, params->points, params->rule.points * sizeof *params->points);
    wf_gpu_store(g, &plan->cells, zeros, cell_count(params) * sizeof *zeros);
    free(zeros);
    return wf_gpu_end_planning(g, params->spectra.size);
}

static void count_frames(gpu_histogram *plan, const histogram_job *job)
{
    gpu *g = plan->gpu;
    const histogram_rule rule = plan->params->rule;
    wf_gpu_stft_begin(plan->stft, &job->frames);
    for (size_t done = 0; done < job->frames.count && !g->device->status && !is_cancelled(&job->frames);) {
        const size_t frames = wf_gpu_stft_spectra(plan->stft, &job->frames, done);
        const size_t items = CEIL_DIV(frames, COUNTED_RUN) * rule.lanes * rule.points;
        LAUNCH_ITEMS(g, plan->count_levels, items, BUFFER(&g->buffers[BUFFER_SPECTRA]), BUFFER(&plan->cells),
                     BUFFER(&plan->points),
                     ((gpu_argument){.value = (histogram_rule[]){rule}, .bytes = sizeof rule}), U32(frames),
                     U32(items));
        wf_gpu_end_batch(g, job->counts, 0);
        done += frames;
    }
}

static wf_status run(void *made, const void *given)
{
    gpu_histogram *plan = made;
    const histogram_job *job = given;
    gpu *g = plan->gpu;
    count_frames(plan, job);
    for (size_t first = 0; first < cell_count(plan->params) && !g->device->status;
         first += cells_per_transfer(plan)) {
        const size_t count = MIN(cell_count(plan->params) - first, cells_per_transfer(plan));
        gpu_buffer *result = wf_gpu_begin_batch(g);
        LAUNCH_ITEMS(g, plan->take_counts, count, BUFFER(&plan->cells), BUFFER(result), U32(first),
                     U32(count));
        wf_gpu_end_batch(g, job->counts + first, count * sizeof *job->counts);
    }
    return wf_gpu_finish(g);
}

static void destroy(void *made)
{
    gpu_histogram *plan = made;
    if (plan->stft)
        wf_gpu_stft.destroy(plan->stft);
    wf_gpu_release(plan->gpu, &plan->points);
    wf_gpu_release(plan->gpu, &plan->cells);
    free(plan);
}

const plan_ops wf_gpu_histogram = {.create = create, .run = run, .destroy = destroy};
