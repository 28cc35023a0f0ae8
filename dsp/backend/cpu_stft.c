/* The STFT on the CPU. Threads take a run of columns of one lane each and need nothing from one another. */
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
    size_t gathered; /* samples of a signal that a thread unpacks at a time */
    size_t spectra;  /* floats for a batch of spectra, in whole cache lines */
    float *workspace;

    const stft_job *job;
    size_t columns_per_item;
    size_t items, items_per_task;
} cpu_stft;

/* One thread's way through the frames of one signal. */
typedef struct {
    const cpu_stft *plan;
    uint32_t worker;
    uint32_t signal;
    int64_t frame, end_frame; /* of those to transform */
    int64_t first_wanted;     /* reassignment transforms others around those that it gives */
    scatterer scatterer;
    bool interpolates;
    interpolator interpolator;
    int64_t from, to; /* what `samples` holds */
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
    cpu_stft *plan = *made = calloc(1, sizeof *plan);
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

/* Leaves the powers of the next few frames in w->powers, and returns how many frames that is. */
static size_t advance(frame_cursor *w)
{
    const cpu_stft *plan = w->plan;
    const stft_params *params = plan->params;
    const wf_grid *grid = &plan->job->grid;
    const uint32_t size = params->size;
    if (w->interpolates) {
        wf_interpolate_frame(&w->interpolator, w->frame, w->end_frame, w->powers);
        w->frame++;
        return 1;
    }
    /* Frames that do not overlap are gathered one at a time, so that the audio between them is never read. */
    const bool sparse = grid->hop > size * WF_TICKS_PER_SAMPLE;
    const int64_t frames =
        sparse || params->reassigned ? 1 : MIN(plan->transform.batch, w->end_frame - w->frame);

    if (frame_start(grid, size, w->frame + frames - 1) + size > w->to) {
        w->from = frame_start(grid, size, w->frame);
        w->to = MIN(w->from + (int64_t)plan->gathered,
                    frame_start(grid, size, sparse ? w->frame : w->end_frame - 1) + size);
        wf_cpu_gather(w->samples, params, w->signal, &plan->job->audio, w->from, w->to);
    }
    if (params->reassigned) {
        wf_scatter_frame(&w->scatterer, w->samples + (frame_start(grid, size, w->frame) - w->from),
                         frame_start_tick(grid, size, w->frame), w->powers);
        return w->frame++ - w->scatterer.rule.reach >= w->first_wanted;
    }
    float2 *input = wf_cpu_transform_input(&plan->transform, w->worker);
    wf_cpu_window((float *)input, w->samples, params->window, size,
                  frame_start_tick(grid, size, w->frame) - w->from * WF_TICKS_PER_SAMPLE, grid->hop,
                  (size_t)frames);
    wf_cpu_powers(w->powers, wf_cpu_transform_run(&plan->transform, w->worker), plan->twiddles, input,
                  size / 2, (size_t)frames);
    w->frame += frames;
    return (size_t)frames;
}

/* Copies the spectra of one lane, which lie side by side, to their columns. */
static void copy_to_columns(float *out, const float *spectra, size_t frames, const stft_params *params)
{
    for (size_t f = 0; f < frames; f++)
        memcpy(out + f * column_size(params), spectra + f * params->bins, params->bins * sizeof *out);
}

static void write_bins(frame_cursor *w, float *out)
{
    const stft_params *params = w->plan->params;
    const size_t bins = params->bins;
    while (w->frame < w->end_frame && !is_cancelled(w->plan->job)) {
        const size_t frames = advance(w);
        if (!params->in_db) {
            copy_to_columns(out, w->powers, frames, params);
        } else if (frames == 1 || params->lanes == 1) {
            wf_cpu_decibels(out, w->powers, frames * bins);
        } else {
            wf_cpu_decibels(w->pool, w->powers, frames * bins);
            copy_to_columns(out, w->pool, frames, params);
        }
        out += frames * column_size(params);
    }
}

static void write_pixels(frame_cursor *w, float *out, bool merge)
{
    const stft_params *params = w->plan->params;
    const wf_grid *grid = &w->plan->job->grid;
    uint32_t pooled_frames = 0;
    while (w->frame < w->end_frame && !is_cancelled(w->plan->job)) {
        const size_t frames = advance(w);
        for (size_t f = 0; f < frames; f++) {
            const float *powers = w->powers + f * params->width;
            if (pooled_frames++ == 0)
                memcpy(w->pool, powers, params->width * sizeof *powers);
            else
                wf_cpu_pool(w->pool, powers, params->width, params->mean);
            if (pooled_frames == grid->frames) {
                wf_cpu_rows(out, w->pool, params, frame_weight(params, grid), merge);
                out += column_size(params);
                pooled_frames = 0;
            }
        }
    }
}

static void begin_reassignment(frame_cursor *w)
{
    const cpu_stft *plan = w->plan;
    const stft_job *job = plan->job;
    w->scatterer = (scatterer){plan->params, &plan->transform, plan->twiddles, w->worker,
                               .workspace = w->pool + plan->spectra};
    w->interpolates = is_interpolated(plan->params, &job->grid);
    if (w->interpolates) {
        w->interpolator = wf_interpolator_of(w->scatterer, job, w->signal);
        return;
    }
    wf_scatter_begin(&w->scatterer, &job->grid);
    w->first_wanted = w->frame;
    w->frame -= w->scatterer.rule.reach;
    w->end_frame += w->scatterer.rule.reach;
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
        frame_cursor w = {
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
            begin_reassignment(&w);
        if (is_unpooled(params, &job->grid))
            write_bins(&w, out);
        else
            write_pixels(&w, out, i > 0);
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
    const stft_job *job = plan->job = given;
    const size_t column_points =
        (size_t)params->size / 2 * job->grid.frames * (params->signals / params->lanes);
    /* Longer runs gather less twice over, but there must be some for every thread. */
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

const plan_ops wf_cpu_stft = {create, run, destroy};
