#include "fitted_column_task.h"

#include <math.h>
#include <string.h>

/* This many samples are held before any is analysed. */
enum { HELD_SAMPLES = 1 << 22 };

typedef struct {
    column_analyser analyser;
    wf_grid grid;         /* It has no hop until analysis has begun. */
    column_result strips; /* Each is one column of the grid. */
    bool is_finished;
} fitting_state;

static int64_t held_frames(const column_request *request)
{
    return HELD_SAMPLES / request->spec.channels;
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    (void)store;
    const column_request *wanted = request;
    return held_frames(wanted) + column_reader_frames(&wanted->spec, wanted->has_pitch);
}

static void create(void *state, const void *request, task_context *context)
{
    const column_request *wanted = request;
    column_analyser_open(&((fitting_state *)state)->analyser, &wanted->spec, wanted->has_pitch, context);
}

static float *levels_of(const fitting_state *f, size_t strip)
{
    return f->strips.levels_db + strip * f->analyser.height;
}

static float *pitches_of(const fitting_state *f, size_t strip)
{
    return f->strips.pitches + strip * f->analyser.lanes;
}

/* `into` is one of the first strips, and already stands for `weight` times as much audio as the other. */
static void merge_strip(const fitting_state *f, size_t into, size_t from, float weight)
{
    wf_pool_levels(f->analyser.spec.pool, levels_of(f, into), levels_of(f, from), f->analyser.height, weight);
    if (weight <= 1) /* The second strip's pitch is the nearest to the middle. */
        memmove(pitches_of(f, into), pitches_of(f, from), f->analyser.lanes * sizeof(float));
}

static void merge_pairs(fitting_state *f)
{
    for (size_t i = 0; i < f->strips.count; i++)
        merge_strip(f, i / 2, i, (float)(i % 2));
    f->strips.count /= 2;
    if (2.0 * (double)f->grid.hop <= f->analyser.spec.max_hop * WF_TICKS_PER_SAMPLE) {
        f->grid.origin += f->grid.hop / 2;
        f->grid.hop *= 2;
    } else {
        f->grid.frames *= 2;
    }
}

/* Each strip goes to the column that holds its centre, so none is lost. */
static void share_out(fitting_state *f, uint32_t width, int64_t frames)
{
    const double columns_per_strip = wf_grid_span(&f->grid) * width / (double)frames;
    size_t last = SIZE_MAX, pooled = 0;
    for (size_t i = 0; i < f->strips.count; i++) {
        const size_t column = MIN((size_t)(((double)i + 0.5) * columns_per_strip), width - 1);
        pooled = column == last ? pooled + 1 : 0;
        merge_strip(f, column, i, (float)pooled);
        last = column;
    }
}

static bool begin(fitting_state *f, const column_request *request, task_context *context)
{
    const store_info *store = task_store(context);
    double span = (double)(store->end - store->first) / request->width;
    size_t capacity = request->width;
    if (store->is_growing) {
        capacity *= STRIPS_PER_COLUMN;
        span = 2.0 * (double)held_frames(request) / (double)capacity;
    }
    f->grid = wf_grid_of_span((double)store->first, span, request->spec.max_hop);
    return column_result_reset(&f->strips, capacity, &f->analyser, context);
}

/* Analyses as many of the first `wanted` strips as the audio allows. */
static void analyse(fitting_state *f, size_t wanted, task_context *context)
{
    while (f->strips.count < wanted) {
        const size_t done = f->strips.count;
        const int64_t count =
            column_analyser_run(&f->analyser, &f->grid, (column_span){(int64_t)done, (int64_t)wanted},
                                levels_of(f, done), pitches_of(f, done), context);
        if (count == 0)
            return;
        f->strips.count += (size_t)count;
    }
}

static progress advance(void *state, const void *request, task_context *context)
{
    fitting_state *f = state;
    const column_request *wanted = request;
    const store_info *store = task_store(context);
    const int64_t frames = store->end - store->first;
    if (f->is_finished || frames == 0)
        return 0;
    if (f->grid.hop == 0 && store->is_growing && frames < held_frames(wanted))
        return 0;
    if (f->grid.hop == 0 && !begin(f, wanted, context))
        return 0;

    const bool has_strips = f->strips.capacity > wanted->width;
    for (;;) {
        const size_t needed =
            has_strips ? (size_t)ceil((double)frames / wf_grid_span(&f->grid)) : wanted->width;
        analyse(f, MIN(needed, f->strips.capacity), context);
        if (f->strips.count < f->strips.capacity || needed <= f->strips.capacity)
            break;
        merge_pairs(f);
    }
    if (store->is_growing)
        return 0;

    if (has_strips)
        share_out(f, wanted->width, frames);
    f->strips.count = wanted->width;
    for (uint32_t column = 0; column < wanted->width; column++)
        f->strips.entries[column] = (column_entry){.first = column, .width = 1};
    f->is_finished = true;
    return PROGRESS_CHANGED;
}

static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    (void)request, (void)context;
    fitting_state *f = state;
    column_result_free(result);
    *(column_result *)result = (column_result){0};
    if (f->is_finished) {
        *(column_result *)result = f->strips;
        f->strips = (column_result){0};
    }
}

static void destroy(void *state)
{
    fitting_state *f = state;
    column_analyser_close(&f->analyser);
    column_result_free(&f->strips);
}

const task_type fitted_column_task = {
    .request_size = sizeof(column_request),
    .state_size = sizeof(fitting_state),
    .result_size = sizeof(column_result),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
    .free_result = column_result_free,
};
