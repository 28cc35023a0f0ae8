/* This plan does the STFT on the CPU. Each thread takes a run of columns of one lane, and needs nothing from
 * the others. */
#include <stdlib.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include "cpu_interpolate.h"
#include "cpu_loops.h"
#include "cpu_scatter.h"

typedef struct {
    const stft_params *params;
    workers *workers;
    cpu_transform transform;
    float2 *twiddles;
    size_t gathered; /* A thread unpacks this many samples of a signal at a time. */
    size_t spectra;  /* A batch of spectra takes this many floats, in whole cache lines. */
    float *workspace;

    const stft_job *job;
    size_t columns_per_item;
    size_t items, items_per_task;
} cpu_stft;

/* A cursor takes one thread through the FFT frames of one signal. */
typedef struct {
    const cpu_stft *plan;
    uint32_t worker;
    uint32_t signal;
    int64_t frame, end_frame; /* These bound the FFT frames that are still to be transformed. */
    /* Reassignment also transforms FFT frames before this one, but does not give them. */
    int64_t first_wanted;
    scatterer scatterer;
    bool interpolates;
    interpolator interpolator;
    int64_t from, to; /* `samples` holds this range of the signal. */
    float *samples, *powers, *pool;
} frame_cursor;

static size_t workspace_floats(const cpu_stft *plan)
{
    const stft_params *params = plan->params;
    const size_t floats = plan->gathered + 2 * plan->spectra + THREAD_GAP_BYTES / sizeof(float);
    if (!params->reassigned)
        return floats;
    return floats + MAX(wf_scatter_workspace_floats(params), wf_interpolate_workspace_floats(params));
}

static wf_status create(backend *on, const void *given, void **made)
{
    const stft_params *params = given;
    const uint32_t points = params->size / 2, threads = workers_count(on->workers);
    cpu_stft *plan = calloc(1, sizeof *plan);
    *made = plan;
    if (!plan)
        return OUT_OF_MEMORY();
    plan->params = params;
    plan->workers = on->workers;
    const wf_status status = wf_cpu_transform_create(&plan->transform, points, threads);
    if (status)
        return status;

    plan->gathered = params->size + MAX(params->size, 32768);
    plan->spectra = CEIL_DIV((size_t)plan->transform.batch * params->width, 16) * 16;
    plan->workspace = wf_cpu_allocate(threads * workspace_floats(plan) * sizeof(float));
    plan->twiddles = wf_cpu_allocate(points / 2 * sizeof(float2));
    if (!plan->workspace || !plan->twiddles)
        return OUT_OF_MEMORY();
    fill_twiddles(plan->twiddles, points / 2, 1.0 / points);
    return WF_OK;
}

/* Leaves the powers of the next few FFT frames in the cursor, and returns how many FFT frames that is. */
static size_t advance(frame_cursor *cursor)
{
    const cpu_stft *plan = cursor->plan;
    const stft_params *params = plan->params;
    const wf_grid *grid = &plan->job->grid;
    const uint32_t size = params->size;
    if (cursor->interpolates) {
        wf_interpolate_frame(&cursor->interpolator, cursor->frame, cursor->end_frame, cursor->powers);
        cursor->frame++;
        return 1;
    }
    /* FFT frames that do not overlap are gathered one at a time, so that the audio between them is never
     * read. */
    const bool sparse = grid->hop > size * WF_TICKS_PER_SAMPLE;
    const int64_t frames =
        sparse || params->reassigned ? 1 : MIN(plan->transform.batch, cursor->end_frame - cursor->frame);

    if (frame_start(grid, size, cursor->frame + frames - 1) + size > cursor->to) {
        cursor->from = frame_start(grid, size, cursor->frame);
        cursor->to = MIN(cursor->from + (int64_t)plan->gathered,
                         frame_start(grid, size, sparse ? cursor->frame : cursor->end_frame - 1) + size);
        wf_cpu_gather(cursor->samples, params, cursor->signal, &plan->job->audio, cursor->from, cursor->to);
    }
    if (params->reassigned) {
        wf_scatter_frame(&cursor->scatterer,
                         cursor->samples + (frame_start(grid, size, cursor->frame) - cursor->from),
                         frame_start_tick(grid, size, cursor->frame), cursor->powers);
        const bool is_wanted = cursor->frame - cursor->scatterer.rule.reach >= cursor->first_wanted;
        cursor->frame++;
        return is_wanted;
    }
    float2 *input = wf_cpu_transform_input(&plan->transform, cursor->worker);
    wf_cpu_window((float *)input, cursor->samples, params->window, size,
                  frame_start_tick(grid, size, cursor->frame) - cursor->from * WF_TICKS_PER_SAMPLE, grid->hop,
                  (size_t)frames);
    wf_cpu_powers(cursor->powers, wf_cpu_transform_run(&plan->transform, cursor->worker), plan->twiddles,
                  input, size / 2, (size_t)frames);
    cursor->frame += frames;
    return (size_t)frames;
}

/* Copies the spectra of one lane, which lie side by side, to their columns. */
static void copy_to_columns(float *out, const float *spectra, size_t frames, const stft_params *params)
{
    for (size_t f = 0; f < frames; f++)
        memcpy(out + f * column_size(params), spectra + f * params->bins, params->bins * sizeof *out);
}

static void write_bins(frame_cursor *cursor, float *out)
{
    const stft_params *params = cursor->plan->params;
    const size_t bins = params->bins;
    while (cursor->frame < cursor->end_frame && !is_cancelled(cursor->plan->job)) {
        const size_t frames = advance(cursor);
        if (!params->in_db) {
            copy_to_columns(out, cursor->powers, frames, params);
        } else if (frames == 1 || params->lanes == 1) {
            wf_cpu_decibels(out, cursor->powers, frames * bins);
        } else {
            wf_cpu_decibels(cursor->pool, cursor->powers, frames * bins);
            copy_to_columns(out, cursor->pool, frames, params);
        }
        out += frames * column_size(params);
    }
}

static void write_pixels(frame_cursor *cursor, float *out, bool merge)
{
    const stft_params *params = cursor->plan->params;
    const wf_grid *grid = &cursor->plan->job->grid;
    uint32_t pooled_frames = 0;
    while (cursor->frame < cursor->end_frame && !is_cancelled(cursor->plan->job)) {
        const size_t frames = advance(cursor);
        for (size_t f = 0; f < frames; f++) {
            const float *powers = cursor->powers + f * params->width;
            if (pooled_frames == 0)
                memcpy(cursor->pool, powers, params->width * sizeof *powers);
            else
                wf_cpu_pool(cursor->pool, powers, params->width, params->mean);
            pooled_frames++;
            if (pooled_frames == grid->frames) {
                wf_cpu_rows(out, cursor->pool, params, frame_weight(params, grid), merge);
                out += column_size(params);
                pooled_frames = 0;
            }
        }
    }
}

static void begin_reassignment(frame_cursor *cursor)
{
    const cpu_stft *plan = cursor->plan;
    const stft_job *job = plan->job;
    cursor->scatterer = (scatterer){.params = plan->params,
                                    .transform = &plan->transform,
                                    .twiddles = plan->twiddles,
                                    .worker = cursor->worker,
                                    .workspace = cursor->pool + plan->spectra};
    cursor->interpolates = is_interpolated(plan->params, &job->grid);
    if (cursor->interpolates) {
        cursor->interpolator = wf_interpolator_of(cursor->scatterer, job, cursor->signal);
        return;
    }
    wf_scatter_begin(&cursor->scatterer, &job->grid);
    cursor->first_wanted = cursor->frame;
    cursor->frame -= cursor->scatterer.rule.reach;
    cursor->end_frame += cursor->scatterer.rule.reach;
}

static void run_item(const cpu_stft *plan, size_t item, uint32_t worker)
{
    const stft_params *params = plan->params;
    const stft_job *job = plan->job;
    const uint32_t lane = (uint32_t)(item % params->lanes), merged = params->signals / params->lanes;
    const size_t first = item / params->lanes * plan->columns_per_item;
    const size_t end = MIN(first + plan->columns_per_item, job->count);
    float *out = job->levels + first * column_size(params) + (size_t)lane * params->height;
    float *workspace = plan->workspace + worker * workspace_floats(plan);

    for (uint32_t i = 0; i < merged; i++) {
        frame_cursor cursor = {
            .plan = plan,
            .worker = worker,
            .signal = lane * merged + i,
            .frame = (job->first + (int64_t)first) * job->grid.frames,
            .end_frame = (job->first + (int64_t)end) * job->grid.frames,
            .to = INT64_MIN,
            .samples = workspace,
            .powers = workspace + plan->gathered,
            .pool = workspace + plan->gathered + plan->spectra,
        };
        if (params->reassigned)
            begin_reassignment(&cursor);
        if (is_unpooled(params, &job->grid))
            write_bins(&cursor, out);
        else
            write_pixels(&cursor, out, i > 0);
    }
}

static void run_task(void *context, size_t task, uint32_t worker)
{
    const cpu_stft *plan = context;
#ifdef __SSE__
    /* Near-silence makes denormal numbers, which x86 processors can take a hundred times longer over. */
    const uint32_t flush_to_zero = 0x8000, denormals_are_zero = 0x40, mode = _mm_getcsr();
    _mm_setcsr(mode | flush_to_zero | denormals_are_zero);
#endif
    for (size_t item = task * plan->items_per_task;
         item < MIN((task + 1) * plan->items_per_task, plan->items); item++)
        run_item(plan, item, worker);
#ifdef __SSE__
    _mm_setcsr(mode);
#endif
}

static wf_status run(void *made, const void *given)
{
    cpu_stft *plan = made;
    const stft_params *params = plan->params;
    const stft_job *job = given;
    plan->job = job;
    const size_t column_points =
        (size_t)params->size / 2 * job->grid.frames * (params->signals / params->lanes);
    /* Longer runs gather fewer samples twice, but every thread must get some runs. */
    const size_t share = job->count * params->lanes / workers_count(plan->workers) / 4;
    const size_t margin = margin_columns(params, &job->grid);
    const size_t columns =
        MAX(MAX(POINTS_PER_ITEM / column_points, CLAMP(share, 1, 8)), CLAMP(4 * share, margin, 16 * margin));
    plan->columns_per_item = MIN(columns, job->count);
    plan->items = CEIL_DIV(job->count, plan->columns_per_item) * params->lanes;
    plan->items_per_task = MAX(POINTS_PER_ITEM / (plan->columns_per_item * column_points), 1);
    workers_run(plan->workers, CEIL_DIV(plan->items, plan->items_per_task), run_task, plan);
    return WF_OK;
}

static void destroy(void *made)
{
    cpu_stft *plan = made;
    wf_cpu_transform_destroy(&plan->transform);
    free(plan->twiddles);
    free(plan->workspace);
    free(plan);
}

const plan_ops wf_cpu_stft = {.create = create, .run = run, .destroy = destroy};
