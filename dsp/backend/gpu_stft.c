/* The STFT on a GPU: mirror the audio, then gather, transform and pool it in batches, so that each sample
 * goes up once and only results come back. */
#include <stdlib.h>

#include "gpu.h"

/* Windowed samples in a batch: enough that launching costs little beside computing. */
#define BATCH_SAMPLES ((size_t)1 << 25)

typedef struct {
    gpu *gpu;
    const stft_recipe *recipe;
    gpu_transform transform;
    const gpu_kernel *gather, *pool_frames, *pool_rows;
    gpu_buffer window, rows;
    size_t most_frames, most_samples, most_columns; /* in a batch; the samples are of each signal */
} gpu_stft;

/* Whole columns, or part of one. */
typedef struct {
    int64_t first_frame;
    size_t columns;
    size_t frames; /* in each */
    bool begins, ends;
    int64_t from, to; /* the samples that it reads */
} batch;

static void load_kernels(gpu_stft *plan, uint32_t size)
{
    wf_gpu_plan_transform(plan->gpu, &plan->transform, size / 2, "transform_frames");
    plan->gather = wf_gpu_kernel(plan->gpu, NULL, "gather");
    plan->pool_frames = wf_gpu_kernel(plan->gpu, NULL, "pool_frames");
    plan->pool_rows = wf_gpu_kernel(plan->gpu, NULL, "pool_rows");
}

wf_status wf_gpu_warm(gpu *g, uint32_t size)
{
    load_kernels(&(gpu_stft){.gpu = g}, size);
    wf_gpu_reserve_transfers(g, STAGE_BYTES, STAGE_BYTES);
    return wf_gpu_planned(g, size);
}

/* Room for two batches, so that one can arrive while the other is read, or for the history if that is more.
 */
static void reserve_mirror(gpu_stft *plan)
{
    gpu *g = plan->gpu;
    const size_t frame_bytes = plan->recipe->channels * sizeof(float),
                 before = g->buffers[BUFFER_MIRROR].bytes;
    const size_t affordable = MIN(g->memory_limit / 4, g->device->largest_buffer) / frame_bytes;
    const size_t resident = MIN((size_t)plan->recipe->resident_frames, MIN(affordable, INT32_MAX));
    wf_gpu_reserve(g, &g->buffers[BUFFER_MIRROR], MAX(2 * plan->most_samples, resident) * frame_bytes);
    if (g->buffers[BUFFER_MIRROR].bytes != before)
        g->mirrored.identity = 0;
}

static wf_status create(backend *on, const void *given, void **made)
{
    gpu *g = (gpu *)on;
    const stft_recipe *recipe = given;
    gpu_stft *plan = *made = calloc(1, sizeof *plan);
    if (!plan)
        return OUT_OF_MEMORY();
    plan->gpu = g;
    plan->recipe = recipe;

    const size_t samples = MIN(BATCH_SAMPLES, g->memory_limit / 64),
                 column_bytes = column_size(recipe) * sizeof(float);
    plan->most_frames = MAX(samples / recipe->size / recipe->signals, 1);
    plan->most_samples = recipe->size + samples / 8 / recipe->channels * 2;
    plan->most_columns = MAX(MIN(STAGE_BYTES, samples) / column_bytes, 1);

    const size_t spectrum_bytes = sizeof(float) * recipe->signals * recipe->bins;
    load_kernels(plan, recipe->size);
    wf_gpu_reserve_transfers(g, samples, plan->most_columns * column_bytes);
    reserve_mirror(plan);
    wf_gpu_reserve(g, &g->buffers[BUFFER_SIGNALS], plan->most_samples * recipe->signals * sizeof(float));
    wf_gpu_reserve(g, &g->buffers[BUFFER_SPECTRA], plan->most_frames * spectrum_bytes);
    wf_gpu_reserve(g, &g->buffers[BUFFER_COLUMNS],
                   MIN(CEIL_DIV(plan->most_frames, 2), plan->most_columns) * spectrum_bytes);
    if (plan->transform.count > 1)
        wf_gpu_reserve(g, &g->buffers[BUFFER_BETWEEN],
                       plan->most_frames * recipe->signals * recipe->size * sizeof(float));
    wf_gpu_store(g, &plan->window, recipe->window, recipe->size * sizeof *recipe->window);
    wf_gpu_store(g, &plan->rows, recipe->rows, recipe->height * sizeof *recipe->rows);
    return wf_gpu_planned(g, recipe->size);
}

static batch next_batch(const gpu_stft *plan, const wf_grid *grid, int64_t frame, int64_t end_frame,
                        uint32_t into_column)
{
    const uint32_t size = plan->recipe->size;
    const size_t in_reach = 1 + (plan->most_samples - size - 1) * WF_TICKS_PER_SAMPLE / (size_t)grid->hop;
    const size_t frames = MIN(MIN(plan->most_frames, in_reach), (size_t)(end_frame - frame));
    batch b = {.first_frame = frame, .columns = 1, .begins = into_column == 0};
    b.frames = MIN(frames, grid->frames - into_column);
    b.ends = into_column + b.frames == grid->frames;
    if (b.begins && b.ends)
        b.columns = MIN(frames / MAX(b.frames, 1), plan->most_columns);
    b.from = frame_start(grid, size, frame);
    b.to = frame_start(grid, size, frame + (int64_t)(b.columns * b.frames) - 1) + size;
    return b;
}

static int64_t mirror_capacity(const gpu *g, const wf_audio *audio)
{
    return (int64_t)MIN(g->buffers[BUFFER_MIRROR].bytes / sizeof(float) / audio->channels, INT32_MAX);
}

/* Brings frames `from` up to `to` into the mirror. `in_use` is the first frame that the last batch reads. */
static void mirror(gpu *g, const wf_audio *audio, int64_t from, int64_t to, int64_t in_use)
{
    const int64_t capacity = mirror_capacity(g, audio);
    const size_t frame_bytes = audio->channels * sizeof(float);
    if (from < g->mirrored.first || from > g->mirrored.end)
        g->mirrored.first = g->mirrored.end = from;
    if (to - capacity > in_use)
        wf_gpu_spare_last_batch(g);
    while (g->mirrored.end < to) {
        const int64_t here = g->mirrored.end % audio->capacity, there = g->mirrored.end % capacity;
        const int64_t run = MIN(to - g->mirrored.end, MIN(audio->capacity - here, capacity - there));
        wf_gpu_upload(g, &g->buffers[BUFFER_MIRROR], (size_t)there * frame_bytes,
                      audio->samples + here * audio->channels, (size_t)run * frame_bytes);
        g->mirrored.end += run;
    }
    g->mirrored.first = MAX(g->mirrored.first, g->mirrored.end - capacity);
}

/* Fills BUFFER_SIGNALS and returns their pitch. */
static uint32_t gather(const gpu_stft *plan, const wf_audio *audio, const batch *b, int64_t in_use)
{
    gpu *g = plan->gpu;
    const stft_recipe *recipe = plan->recipe;
    const int64_t capacity = mirror_capacity(g, audio);
    const int64_t first = CLAMP(audio->first, b->from, b->to), end = CLAMP(audio->end, first, b->to);
    /* A history that fits is mirrored from its start, so that requests may then come in any order. */
    const bool keep = audio->identity && recipe->resident_frames && audio->end - audio->first <= capacity;
    if (first < end)
        mirror(g, audio, keep ? audio->first : first, end, in_use);

    const uint32_t count = (uint32_t)(b->to - b->from), pitch = count + count % 2;
    LAUNCH(g, plan->gather, CEIL_DIV(count, PICTURE_THREADS), BUFFER(&g->buffers[BUFFER_MIRROR]),
           BUFFER(&g->buffers[BUFFER_SIGNALS]), U32(capacity), U32(audio->channels),
           U32(MAX(first, 0) % capacity), U32(first - b->from), U32(end - b->from), U32(count), U32(pitch),
           U32(recipe->first_channel), U32(recipe->signals), VALUE(float, recipe->sign));
    return pitch;
}

static void pool(const gpu_stft *plan, const wf_grid *grid, const batch *b, gpu_buffer *result)
{
    gpu *g = plan->gpu;
    const stft_recipe *recipe = plan->recipe;
    gpu_buffer *spectra = &g->buffers[BUFFER_SPECTRA], *columns = spectra, rows = plan->rows;
    if (grid->frames > 1) {
        const size_t width = (size_t)recipe->signals * recipe->bins, count = b->columns * width;
        columns = &g->buffers[BUFFER_COLUMNS];
        LAUNCH(g, plan->pool_frames, CEIL_DIV(count, PICTURE_THREADS), BUFFER(spectra), BUFFER(columns),
               U32(count), U32(width), U32(b->frames), U32(!b->begins), U32(recipe->mean));
    }
    if (b->ends) {
        const size_t count = b->columns * column_size(recipe);
        LAUNCH(g, plan->pool_rows, CEIL_DIV(count, PICTURE_THREADS), BUFFER(columns), BUFFER(result),
               BUFFER(&rows), U32(count), U32(recipe->height), U32(recipe->bins),
               U32(recipe->signals / recipe->lanes), VALUE(float, frame_weight(recipe, grid)),
               U32(recipe->mean));
    }
}

static wf_status run(void *made, const void *given)
{
    gpu_stft *plan = made;
    const stft_job *job = given;
    const stft_recipe *recipe = plan->recipe;
    const wf_grid *grid = &job->grid;
    gpu *g = plan->gpu;
    const bool unpooled = is_unpooled(recipe, grid);
    if (!job->audio.identity || job->audio.identity != g->mirrored.identity)
        g->mirrored.first = g->mirrored.end = 0;
    g->mirrored.identity = job->audio.identity;

    const int64_t first_frame = job->first * grid->frames,
                  end_frame = first_frame + (int64_t)job->count * grid->frames;
    int64_t in_use = INT64_MAX;
    uint32_t into_column = 0;
    float *out = job->levels_db;
    for (int64_t frame = first_frame; frame < end_frame && !g->device->status;) {
        const batch b = next_batch(plan, grid, frame, end_frame, into_column);
        gpu_buffer *result = wf_gpu_begin_batch(g);
        const frame_batch frames = {
            .signals = &g->buffers[BUFFER_SIGNALS],
            .window = &plan->window,
            .spectra = unpooled ? result : &g->buffers[BUFFER_SPECTRA],
            .start = (uint64_t)(frame_start_tick(grid, recipe->size, frame) - b.from * WF_TICKS_PER_SAMPLE),
            .hop = (uint64_t)grid->hop,
            .signal_count = recipe->signals,
            .pitch = gather(plan, &job->audio, &b, in_use),
            .count = (uint32_t)(b.columns * b.frames * recipe->signals),
            .in_db = unpooled,
        };
        wf_gpu_transform_frames(g, &plan->transform, frames);
        if (!unpooled)
            pool(plan, grid, &b, result);

        const size_t levels = b.ends ? b.columns * column_size(recipe) : 0;
        wf_gpu_end_batch(g, out, levels * sizeof *out);
        out += levels;
        frame += (int64_t)(b.columns * b.frames);
        into_column = b.ends ? 0 : into_column + (uint32_t)b.frames;
        in_use = MAX(b.from, job->audio.first);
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

const plan_ops wf_gpu_stft = {create, run, destroy};
