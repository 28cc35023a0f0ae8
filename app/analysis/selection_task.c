#include "selection_task.h"

#include <math.h>
#include <stdlib.h>
#include <wavefall/curve.h>

#include "column_analyser.h"

/* The range is analysed twice as one long column: for the highest level of each bin, and then for the mean.
 */
typedef struct {
    enum { FINDING_PEAK, FINDING_MEAN, FINISHED } stage;
    wf_grid grid;
    column_analyser analyser;
    float *levels_db;
    selection_stats found;
} selection_state;

/* Finds the loudest bin within the frequencies, or next to them if they hold none. A parabola through it and
 * its neighbours gives the top between the bins. */
static void find_peak(selection_state *s, const selection_request *request)
{
    const size_t bins = request->spec.size / 2 + 1;
    const double bin_hz = request->spec.rate / request->spec.size;
    const size_t last = MIN((size_t)(request->high_hz / bin_hz), bins - 1);
    const size_t first = MIN((size_t)ceil(request->low_hz / bin_hz), last);
    const float *best = s->levels_db + first;
    for (const float *lane = s->levels_db; lane < s->levels_db + s->analyser.height; lane += bins)
        for (size_t bin = first; bin <= last; bin++)
            if (lane[bin] > *best)
                best = &lane[bin];

    const size_t bin = (size_t)(best - s->levels_db) % bins;
    wf_summit top = {.height = *best};
    if (bin > 0 && bin + 1 < bins)
        top = wf_summit_of(best[-1], best[0], best[1]);
    s->found.peak_hz = ((double)bin + (double)top.offset) * bin_hz;
    s->found.peak_db = top.height;
}

static void destroy(void *state)
{
    selection_state *s = state;
    column_analyser_close(&s->analyser);
    free(s->levels_db);
    s->levels_db = NULL;
}

static bool begin_stage(selection_state *s, wf_stft_spec spec, task_context *context)
{
    spec.pool = WF_POOL_MEAN;
    if (s->stage == FINDING_PEAK) {
        spec.pool = WF_POOL_MAX;
        spec.rows = 0;
        spec.mode = WF_MODE_STANDARD;
    }
    destroy(s);
    if (!column_analyser_open(&s->analyser, &spec, false, context))
        return false;
    s->analyser.skips_gaps = true;
    s->levels_db = malloc(s->analyser.height * sizeof *s->levels_db);
    if (!s->levels_db)
        return NO_MEMORY(&context->status.error);
    return true;
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    (void)store;
    wf_stft_spec spec = ((const selection_request *)request)->spec;
    const int64_t for_mean = column_reader_frames(&spec, false);
    spec.mode = WF_MODE_STANDARD;
    const int64_t for_peak = column_reader_frames(&spec, false);
    return MAX(for_mean, for_peak);
}

static void create(void *state, const void *request, task_context *context)
{
    selection_state *s = state;
    const wf_stft_spec *spec = &((const selection_request *)request)->spec;
    const int64_t from = MAX(context->range.from, task_store(context)->first);
    if (from >= context->range.to) {
        s->stage = FINISHED;
        return;
    }
    s->grid = wf_grid_of_span((double)from, (double)(context->range.to - from), spec->max_hop);
    begin_stage(s, *spec, context);
}

static progress advance(void *state, const void *request, task_context *context)
{
    selection_state *s = state;
    const selection_request *wanted = request;
    if (s->stage == FINISHED)
        return 0;
    while (s->stage != FINISHED) {
        if (column_analyser_run(&s->analyser, &s->grid, (column_span){0, 1}, s->levels_db, NULL, context) ==
            0)
            return PROGRESS_BUSY;
        s->stage++;
        if (s->stage == FINDING_MEAN) {
            find_peak(s, wanted);
            if (!begin_stage(s, wanted->spec, context))
                return 0;
        }
    }
    column_analyser_close(&s->analyser);
    return PROGRESS_CHANGED;
}

static void free_result(void *result)
{
    free(((selection_stats *)result)->mean_db);
}

static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    (void)request, (void)context;
    selection_state *s = state;
    selection_stats *stats = result;
    free_result(stats);
    *stats = s->found;
    if (s->stage == FINISHED) {
        stats->mean_db = s->levels_db;
        s->levels_db = NULL;
    }
}

const task_type selection_task = {
    .request_size = sizeof(selection_request),
    .state_size = sizeof(selection_state),
    .result_size = sizeof(selection_stats),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
    .free_result = free_result,
};
