/* This plan does the STFT on a GPU. It mirrors the audio, and then gathers, transforms and pools it in
 * batches, so that each sample is uploaded once and only results come back. */
#include <stdlib.h>

#include "gpu.h"

/* A batch has this many windowed samples, so that launching costs little beside computing. */
#define BATCH_SAMPLES ((size_t)1 << 25)

typedef struct {
    gpu *gpu;
    const stft_params *params;
    gpu_transform transform;
    const gpu_kernel *gather, *pool_frames, *pool_rows, *window_frames, *clear_cells, *scatter;
    gpu_buffer window, rows;
    gpu_mirror *mirror;
    /* A batch has at most this many FFT frames, samples of each signal, and columns. */
    size_t most_frames, most_samples, most_columns;
    size_t most_windowed; /* Reassignment transforms this many FFT frames at a time. */
    int64_t in_use;       /* This is the first sample frame that the last batch reads. */
} gpu_stft;

/* A batch is some whole columns, or part of one. */
typedef struct {
    int64_t first_frame;
    size_t columns;
    size_t frames;     /* The batch has this many FFT frames of each column. */
    bool begins, ends; /* The batch has the first or the last FFT frame of its columns. */
} batch;

static void load_kernels(gpu_stft *plan, uint32_t size, bool reassigned)
{
    if (!reassigned) {
        wf_gpu_plan_transform(plan->gpu, &plan->transform, size / 2, "transform_frames");
    } else {
        wf_gpu_plan_transform(plan->gpu, &plan->transform, size / 2, "transform_points");
        plan->window_frames = wf_gpu_picture_kernel(plan->gpu, "window_frames");
        plan->clear_cells = wf_gpu_picture_kernel(plan->gpu, "clear_cells");
        plan->scatter = wf_gpu_picture_kernel(plan->gpu, "scatter");
    }
    plan->gather = wf_gpu_picture_kernel(plan->gpu, "gather");
    plan->pool_frames = wf_gpu_picture_kernel(plan->gpu, "pool_frames");
    plan->pool_rows = wf_gpu_picture_kernel(plan->gpu, "pool_rows");
}

wf_status wf_gpu_preload(gpu *g, uint32_t size)
{
    load_kernels(&(gpu_stft){.gpu = g}, size, false);
    wf_gpu_reserve_transfers(g, STAGE_BYTES, STAGE_BYTES);
    return wf_gpu_end_planning(g, size);
}

static wf_status create(backend *on, const void *given, void **made)
{
    gpu *g = (gpu *)on;
    const stft_params *params = given;
    gpu_stft *plan = calloc(1, sizeof *plan);
    *made = plan;
    if (!plan)
        return OUT_OF_MEMORY();
    plan->gpu = g;
    plan->params = params;

    const size_t samples = MIN(BATCH_SAMPLES, g->memory_limit / 64),
                 column_bytes = column_size(params) * sizeof(float);
    plan->most_frames = MAX(samples / MAX(params->size, params->width) / params->signals, 1);
    plan->most_windowed = MAX(samples / 4 / params->size / params->signals, 1);
    plan->most_samples = params->size + samples / 8 / params->channels * 2;
    plan->most_columns = MAX(MIN(STAGE_BYTES, samples) / column_bytes, 1);

    const size_t spectrum_bytes = sizeof(float) * params->signals * params->width;
    const size_t window_bytes = sizeof(float) * params->size * window_count(params);
    const size_t frames_bytes =
        (params->reassigned ? plan->most_windowed : plan->most_frames) * params->signals * window_bytes;
    load_kernels(plan, params->size, params->reassigned);
    wf_gpu_reserve_transfers(g, samples, plan->most_columns * column_bytes);
    /* The mirror holds two batches, because one arrives while another is read. */
    plan->mirror =
        wf_gpu_reserve_mirror(g, params->channels, 2 * plan->most_samples, (size_t)params->resident_frames);
    wf_gpu_reserve(g, &g->buffers[BUFFER_SIGNALS], plan->most_samples * params->signals * sizeof(float));
    wf_gpu_reserve(g, &g->buffers[BUFFER_SPECTRA], plan->most_frames * spectrum_bytes);
    wf_gpu_reserve(g, &g->buffers[BUFFER_COLUMNS],
                   MIN(CEIL_DIV(plan->most_frames, 2), plan->most_columns) * spectrum_bytes);
    if (plan->transform.count > 1)
        wf_gpu_reserve(g, &g->buffers[BUFFER_BETWEEN], frames_bytes);
    for (buffer_name name = BUFFER_FRAMES; params->reassigned && name <= BUFFER_PACKED; name++)
        wf_gpu_reserve(g, &g->buffers[name], frames_bytes);
    wf_gpu_store(g, &plan->window, params->window, window_bytes);
    wf_gpu_store(g, &plan->rows, params->rows, params->height * sizeof *params->rows);
    return wf_gpu_end_planning(g, params->size);
}

/* Returns how many FFT frames can have their samples gathered at once. */
static size_t frames_in_reach(const gpu_stft *plan, const wf_grid *grid)
{
    return 1 + (plan->most_samples - plan->params->size - 1) * WF_TICKS_PER_SAMPLE / (size_t)grid->hop;
}

static batch next_batch(const gpu_stft *plan, const wf_grid *grid, int64_t frame, int64_t end_frame,
                        uint32_t into_column)
{
    const size_t frames =
        MIN(MIN(plan->most_frames, frames_in_reach(plan, grid)), (size_t)(end_frame - frame));
    batch b = {.first_frame = frame, .columns = 1, .begins = into_column == 0};
    b.frames = MIN(frames, grid->frames - into_column);
    b.ends = into_column + b.frames == grid->frames;
    if (b.begins && b.ends)
        b.columns = MIN(frames / MAX(b.frames, 1), plan->most_columns);
    return b;
}

/* Fills BUFFER_SIGNALS for `count` FFT frames, and returns where they are in it. */
static frame_batch gather(gpu_stft *plan, const stft_job *job, int64_t frame, size_t count)
{
    gpu *g = plan->gpu;
    const stft_params *params = plan->params;
    const wf_audio *audio = &job->audio;
    const int64_t capacity = wf_gpu_mirror_capacity(plan->mirror, audio),
                  from = frame_start(&job->grid, params->size, frame);
    const int64_t to = frame_start(&job->grid, params->size, frame + (int64_t)count - 1) + params->size;
    const int64_t first = CLAMP(audio->first, from, to), end = CLAMP(audio->end, first, to);
    /* A history that fits is mirrored from its start, so that requests may then come in any order. */
    const bool keep = audio->identity && params->resident_frames && audio->end - audio->first <= capacity;
    if (first < end)
        wf_gpu_mirror(g, plan->mirror, audio, keep ? audio->first : first, end, plan->in_use);
    plan->in_use = MAX(from, audio->first);

    const uint32_t samples = (uint32_t)(to - from), pitch = samples + samples % 2;
    LAUNCH_ITEMS(g, plan->gather, samples, BUFFER(plan->mirror->buffer), BUFFER(&g->buffers[BUFFER_SIGNALS]),
                 U32(capacity), U32(audio->channels), U32(MAX(first, 0) % capacity), U32(first - from),
                 U32(end - from), U32(samples), U32(pitch), U32(params->first_channel), U32(params->signals),
                 VALUE(float, params->sign));
    return (frame_batch){
        .signals = &g->buffers[BUFFER_SIGNALS],
        .window = &plan->window,
        .spectra = &g->buffers[BUFFER_SPECTRA],
        .start = (uint64_t)(frame_start_tick(&job->grid, params->size, frame) - from * WF_TICKS_PER_SAMPLE),
        .hop = (uint64_t)job->grid.hop,
        .signal_count = params->signals,
        .pitch = pitch,
        .count = (uint32_t)(count * params->signals),
    };
}

/* These two begin a batch, leave its powers in BUFFER_SPECTRA, and return the place for its result. */

static gpu_buffer *transform(gpu_stft *plan, const stft_job *job, const batch *b)
{
    gpu_buffer *result = wf_gpu_begin_batch(plan->gpu);
    frame_batch frames = gather(plan, job, b->first_frame, b->columns * b->frames);
    if (is_unpooled(plan->params, &job->grid)) {
        frames.in_db = plan->params->in_db;
        frames.spectra = result;
    }
    wf_gpu_transform_frames(plan->gpu, &plan->transform, frames);
    return result;
}

/* The FFT frames that can move energy into the batch are transformed a few at a time. Each few are a batch
 * without a result. */
static gpu_buffer *scatter(gpu_stft *plan, const stft_job *job, const batch *b)
{
    gpu *g = plan->gpu;
    const stft_params *params = plan->params;
    const reassignment rule = wf_reassignment_on(params, &job->grid);
    const int64_t wanted = (int64_t)(b->columns * b->frames),
                  most = (int64_t)MIN(plan->most_windowed, frames_in_reach(plan, &job->grid));
    const size_t cells = (size_t)wanted * params->signals * params->width;
    gpu_buffer *windowed = &g->buffers[BUFFER_FRAMES], *packed = &g->buffers[BUFFER_PACKED];
    LAUNCH_ITEMS(g, plan->clear_cells, cells, BUFFER(&g->buffers[BUFFER_SPECTRA]), U32(cells));
    for (int64_t first = -rule.reach;; first += most) {
        gpu_buffer *result = wf_gpu_begin_batch(g);
        const frame_batch f =
            gather(plan, job, b->first_frame + first, (size_t)MIN(most, wanted + rule.reach - first));
        const uint32_t samples = f.count * params->size, bins = f.count * params->bins;
        LAUNCH_ITEMS(g, plan->window_frames, samples, BUFFER(f.signals), BUFFER(windowed), BUFFER(f.window),
                     VALUE(uint64_t, f.start), VALUE(uint64_t, f.hop), U32(f.signal_count), U32(f.pitch),
                     U32(params->size), U32(samples));
        wf_gpu_transform_points(g, &plan->transform, windowed, packed, f.count * WINDOWS, false);
        LAUNCH_ITEMS(g, plan->scatter, bins, BUFFER(packed), BUFFER(f.spectra),
                     BUFFER(&g->buffers[BUFFER_TWIDDLES]),
                     ((gpu_argument){.value = (reassignment[]){rule}, .bytes = sizeof rule}),
                     VALUE(uint64_t, f.start), VALUE(uint64_t, f.hop), U32(f.signal_count),
                     U32(params->size / 2), U32(bins), U32(first), U32(wanted));
        if (first + most >= wanted + rule.reach)
            return result;
        wf_gpu_end_batch(g, job->levels, 0);
    }
}

static void pool(const gpu_stft *plan, const wf_grid *grid, const batch *b, gpu_buffer *result)
{
    gpu *g = plan->gpu;
    const stft_params *params = plan->params;
    gpu_buffer *spectra = &g->buffers[BUFFER_SPECTRA], *columns = spectra, rows = plan->rows;
    if (grid->frames > 1) {
        const size_t width = (size_t)params->signals * params->width, count = b->columns * width;
        columns = &g->buffers[BUFFER_COLUMNS];
        LAUNCH_ITEMS(g, plan->pool_frames, count, BUFFER(spectra), BUFFER(columns), U32(count), U32(width),
                     U32(b->frames), U32(!b->begins), U32(params->mean));
    }
    if (b->ends) {
        const size_t count = b->columns * column_size(params);
        LAUNCH_ITEMS(g, plan->pool_rows, count, BUFFER(columns), BUFFER(result), BUFFER(&rows), U32(count),
                     U32(params->height), U32(params->width), U32(params->signals / params->lanes),
                     VALUE(float, frame_weight(params, grid)), U32(params->mean), U32(params->in_db));
    }
}

void wf_gpu_stft_begin(void *made, const stft_job *job)
{
    gpu_stft *plan = made;
    if (!job->audio.identity || job->audio.identity != plan->mirror->identity)
        plan->mirror->first = plan->mirror->end = 0;
    plan->mirror->identity = job->audio.identity;
    plan->in_use = INT64_MAX;
}

size_t wf_gpu_stft_spectra(void *made, const stft_job *job, size_t done)
{
    gpu_stft *plan = made;
    const size_t count = MIN(MIN(plan->most_frames, frames_in_reach(plan, &job->grid)), job->count - done);
    wf_gpu_begin_batch(plan->gpu);
    frame_batch frames = gather(plan, job, job->first + (int64_t)done, count);
    frames.in_db = plan->params->in_db;
    wf_gpu_transform_frames(plan->gpu, &plan->transform, frames);
    return count;
}

static wf_status run(void *made, const void *given)
{
    gpu_stft *plan = made;
    const stft_job *job = given;
    const stft_params *params = plan->params;
    const wf_grid *grid = &job->grid;
    gpu *g = plan->gpu;
    const bool unpooled = is_unpooled(params, grid);
    wf_gpu_stft_begin(plan, job);

    const int64_t first_frame = job->first * grid->frames,
                  end_frame = first_frame + (int64_t)job->count * grid->frames;
    uint32_t into_column = 0;
    float *out = job->levels;
    for (int64_t frame = first_frame; frame < end_frame && !g->device->status && !is_cancelled(job);) {
        const batch b = next_batch(plan, grid, frame, end_frame, into_column);
        gpu_buffer *result = params->reassigned ? scatter(plan, job, &b) : transform(plan, job, &b);
        if (!unpooled)
            pool(plan, grid, &b, result);

        size_t levels = 0;
        into_column += (uint32_t)b.frames;
        if (b.ends) {
            levels = b.columns * column_size(params);
            into_column = 0;
        }
        wf_gpu_end_batch(g, out, levels * sizeof *out);
        out += levels;
        frame += (int64_t)(b.columns * b.frames);
    }
    return wf_gpu_finish(g);
}

static void destroy(void *made)
{
    gpu_stft *plan = made;
    wf_gpu_release(plan->gpu, &plan->window);
    wf_gpu_release(plan->gpu, &plan->rows);
    free(plan);
}

const plan_ops wf_gpu_stft = {.create = create, .run = run, .destroy = destroy};
