/* This plan transforms a block of FFT frames, and then counts them. Each thread counts columns of its own, so
 * no two touch the same cell. */
#include <stdlib.h>

#include "backend.h"

enum { BLOCK_LEVELS = 1 << 18, COLUMNS_PER_ITEM = 64, LEVELS_WORTH_THREADS = 1 << 16 };

typedef struct {
    const histogram_params *params;
    workers *workers;
    void *stft;
    size_t block_frames;
    float *block;

    size_t frames; /* The block has this many at present. */
    uint32_t *counts;
} cpu_histogram;

static wf_status create(backend *on, const void *given, void **made)
{
    const histogram_params *params = given;
    cpu_histogram *plan = calloc(1, sizeof *plan);
    *made = plan;
    if (!plan)
        return OUT_OF_MEMORY();
    const size_t levels = column_size(&params->spectra);
    plan->params = params;
    plan->workers = on->workers;
    plan->block_frames =
        MAX(BLOCK_LEVELS / levels, CEIL_DIV(workers_count(on->workers), params->spectra.lanes));
    plan->block = malloc(plan->block_frames * levels * sizeof *plan->block);
    if (!plan->block)
        return OUT_OF_MEMORY();
    return wf_cpu_stft.create(on, &params->spectra, &plan->stft);
}

static void count_columns(void *context, size_t item, uint32_t worker)
{
    (void)worker;
    const cpu_histogram *plan = context;
    const histogram_params *params = plan->params;
    const histogram_rule rule = params->rule;
    const size_t first = item / rule.lanes * COLUMNS_PER_ITEM,
                 end = MIN(first + COLUMNS_PER_ITEM, rule.columns);
    for (uint32_t point = params->first_points[first]; point < params->first_points[end]; point++)
        count_point(plan->counts, plan->block, (uint32_t)plan->frames, (uint32_t)(item % rule.lanes),
                    params->points[point], rule);
}

static void count_block(cpu_histogram *plan)
{
    const histogram_rule *rule = &plan->params->rule;
    const size_t items = (size_t)CEIL_DIV(rule->columns, COLUMNS_PER_ITEM) * rule->lanes;
    if (plan->frames * rule->points * rule->lanes >= LEVELS_WORTH_THREADS)
        workers_run(plan->workers, items, count_columns, plan);
    else
        for (size_t item = 0; item < items; item++)
            count_columns(plan, item, 0);
}

static wf_status run(void *made, const void *given)
{
    cpu_histogram *plan = made;
    const histogram_job *job = given;
    plan->counts = job->counts;
    memset(job->counts, 0, cell_count(plan->params) * sizeof *job->counts);
    for (size_t done = 0; done < job->frames.count; done += plan->frames) {
        stft_job block = job->frames;
        block.first += (int64_t)done;
        block.count = plan->frames = MIN(job->frames.count - done, plan->block_frames);
        block.levels = plan->block;
        const wf_status status = wf_cpu_stft.run(plan->stft, &block);
        if (status || is_cancelled(&block))
            return status;
        count_block(plan);
    }
    return WF_OK;
}

static void destroy(void *made)
{
    cpu_histogram *plan = made;
    if (plan->stft)
        wf_cpu_stft.destroy(plan->stft);
    free(plan->block);
    free(plan);
}

const plan_ops wf_cpu_histogram = {.create = create, .run = run, .destroy = destroy};
