#include "column_task.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "pages.h"

#define PATIENCE_S 0.2      /* A view that would take longer than this is sketched first. */
#define SKETCH_S 0.04       /* The sketch should take about this long. */
#define TELLING_RUN_S 0.003 /* A shorter run may be mostly the cost of starting one. */
#define BATCH_S 0.08        /* Previews stand until this much audio can be made final at once. */
#define BEHIND_S 0.5        /* A live view is thinned if this much of its audio is only previewed. */
#define PREVIEW_POINTS 1e6  /* A column of more windowed samples is previewed from a single FFT frame. */

enum { WIDEST_STRIDE = 16, FILE_STRIDE = 8, SKETCHED_FILE_SAMPLES = 1 << 25, MULTIRES_PREVIEW = 48 };

typedef struct {
    column_request request;
    column_analyser analyser;
    column_slots slots;
    column_result out;

    double run_s, column_cost_s; /* The last run of final columns took this long. */
    uint32_t stride;             /* A sketch that is under way has one FFT frame for this many columns. */
    int64_t previewed_end;       /* The audio ended here for the last preview. */
    uint32_t slow_previews;      /* This many previews in a row have been too slow. */
    int64_t first_live_column;   /* This was the first column to come in since the view went live. */
} column_state;

bool column_result_reset(column_result *result, size_t capacity, const column_analyser *analyser,
                         task_context *context)
{
    const size_t bytes =
        capacity * (sizeof *result->entries + (analyser->lanes + analyser->height) * sizeof(float));
    if (bytes > result->bytes) {
        free(result->entries);
        /* A batch command fills all of it at once, and the window usually only a few columns. */
        void *memory = task_store(context)->is_one_pass ? allocate_large(bytes) : malloc(bytes);
        *result = (column_result){.entries = memory, .bytes = bytes};
    }
    if (!result->entries) {
        *result = (column_result){0};
        return NO_MEMORY(&context->status.error);
    }
    result->count = 0;
    result->capacity = capacity;
    result->pitches = (float *)(result->entries + capacity);
    result->levels_db = result->pitches + capacity * analyser->lanes;
    return true;
}

void column_result_free(void *result)
{
    free(((column_result *)result)->entries);
}

static float *next_levels(const column_state *c)
{
    return c->out.levels_db + c->out.count * c->analyser.height;
}

static float *next_pitches(const column_state *c)
{
    return c->out.pitches + c->out.count * c->analyser.lanes;
}

static void set_next_pitches(const column_state *c, float hz)
{
    for (uint32_t lane = 0; lane < c->analyser.lanes; lane++)
        next_pitches(c)[lane] = hz;
}

/* Adds what was written at next_levels and next_pitches to the result. */
static void send(column_state *c, int64_t first, int64_t width, column_grade grade)
{
    assert(c->out.count < c->out.capacity);
    c->out.entries[c->out.count++] = (column_entry){.first = first, .width = (uint32_t)width};
    column_slots_set(&c->slots, (column_span){first, first + width}, grade);
}

static int64_t count_lacking(const column_state *c, column_span within, column_grade grade)
{
    return column_slots_count_lacking(&c->slots, within, grade);
}

/* Returns a grid with one FFT frame in the middle of every `stride` columns, of the `count` from `first` on.
 */
static wf_grid sparse_grid(const wf_grid *grid, int64_t first, int64_t stride, int64_t count)
{
    const int64_t column_ticks = grid->hop * grid->frames;
    return (wf_grid){.origin = grid->origin + first * column_ticks +
                               (column_ticks * MIN(stride, count) - grid->hop) / 2,
                     .hop = column_ticks * stride,
                     .frames = 1};
}

/* Returns how many columns there is time and room for. */
static int64_t affordable(const column_state *c, double cost_s, size_t fewest, double deadline)
{
    double count = (double)MAX(fewest, 2);
    if (cost_s > 0 || isinf(deadline))
        count = fmax(count, (deadline - seconds_now()) / cost_s);
    return (int64_t)fmin(count, (double)(c->out.capacity - c->out.count));
}

/* These two return whether they added anything. */

static bool add_final(column_state *c, column_span within, task_context *context)
{
    const wf_grid *grid = &c->request.grid;
    column_analyser *analyser = &c->analyser;
    const double began = seconds_now();
    const bool is_heavy = column_analyser_is_heavy(analyser, grid, context);
    const int64_t most = is_heavy
                             ? 1
                             : affordable(c, c->column_cost_s, wf_stft_fewest_columns(analyser->stft, grid),
                                          context->deadline);
    column_span run = column_slots_next_run(&c->slots, within, GRADE_FINAL, most,
                                            store_reader_is_random_access(context->reader));

    const int64_t begun = analyser->pooled.column;
    if (analyser->pooled.fft_frames_done > 0 && begun >= within.first && begun < within.end)
        run = (column_span){begun, begun + 1};
    if (run.first == run.end)
        return false;

    const int64_t count = column_analyser_run(analyser, grid, run, next_levels(c), next_pitches(c), context);
    for (int64_t i = 0; i < count; i++)
        send(c, run.first + i, 1, GRADE_FINAL);
    if (count > 0 || is_heavy) {
        c->run_s = seconds_now() - began;
        c->column_cost_s =
            is_heavy ? analyser->pooled.fft_frame_cost_s * grid->frames : c->run_s / (double)count;
    }
    return count > 0;
}

static bool add_sketch(column_state *c, column_span within, task_context *context)
{
    const wf_grid *grid = &c->request.grid;
    const bool is_in_memory = store_reader_is_random_access(context->reader);
    const int64_t most =
        is_in_memory ? affordable(c, c->column_cost_s / grid->frames, 1, context->deadline) : 1;
    const column_span run =
        column_slots_next_run(&c->slots, within, GRADE_SKETCH, most * c->stride, is_in_memory);
    const int64_t columns = run.end - run.first;
    assert(columns > 0);

    const wf_grid sparse = sparse_grid(grid, run.first, c->stride, columns);
    const int64_t count = column_analyser_run(
        &c->analyser, &sparse, (column_span){0, CEIL_DIV(columns, c->stride)}, next_levels(c), NULL, context);
    for (int64_t i = 0; i < count; i++) {
        set_next_pitches(c, 0);
        send(c, run.first + i * c->stride, MIN(c->stride, columns - i * c->stride), GRADE_SKETCH);
    }
    return count > 0;
}

/* Returns zero if no sketch is called for. */
static uint32_t choose_stride(const column_state *c, int64_t blanks, const task_context *context)
{
    const store_info *store = task_store(context);
    const wf_grid *grid = &c->request.grid;
    if (blanks == 0 || store->is_one_pass)
        return 0;
    if (c->stride > 0)
        return c->stride;
    if (!store_reader_is_random_access(context->reader)) {
        const double samples = (double)blanks * wf_grid_span(grid) * store->format.channels;
        return store->format.seekable && samples > SKETCHED_FILE_SAMPLES ? FILE_STRIDE : 0;
    }
    const double seconds = (double)blanks * c->column_cost_s;
    if (seconds <= PATIENCE_S || c->run_s <= TELLING_RUN_S)
        return 0;
    return (uint32_t)fmin(ceil(seconds / grid->frames / SKETCH_S), WIDEST_STRIDE);
}

static void preview_pitch(column_state *c, const wf_audio *audio, int64_t column, bool is_first,
                          double deadline)
{
    const wf_grid *grid = &c->request.grid;
    const column_analyser *analyser = &c->analyser;
    const int64_t centre = wf_grid_centre(grid, column), newest = wf_pitch_newest(analyser->pitch, audio);
    const bool is_blank = column_slots_lack(&c->slots, column, GRADE_SKETCH);
    const bool has_new_audio = centre + wf_pitch_reach(analyser->spec.rate) / 2 > c->previewed_end;
    const bool has_time = centre >= newest || seconds_now() <= deadline;

    if (!is_first && wf_grid_centre(grid, column - 1) >= newest)
        memcpy(next_pitches(c), next_pitches(c) - analyser->lanes, analyser->lanes * sizeof(float));
    else if (has_time && (is_blank || has_new_audio))
        wf_pitch_at(analyser->pitch, audio, analyser->spec.mix, MIN(centre, newest), next_pitches(c));
    else if (!is_blank)
        set_next_pitches(c, NAN);
}

/* Until their audio is complete, a stream's last columns are previews, which do not wait for a hop to fill.
 */
static void add_previews(column_state *c, const wf_audio *audio, column_span columns, task_context *context)
{
    const column_analyser *analyser = &c->analyser;
    if (analyser->spec.mode == WF_MODE_MULTIRES) /* Each of its previews costs the short windows again. */
        columns.first = MAX(columns.first, columns.end - MULTIRES_PREVIEW);
    const int64_t count = columns.end - columns.first;
    if (count <= 0 || (size_t)count > c->out.capacity - c->out.count)
        return;
    /* A very long window hardly changes from one display refresh to the next. */
    const bool has_moved = audio->end - c->previewed_end > wf_stft_sizes_of(&analyser->spec).shortest / 512;
    if (!has_moved && count_lacking(c, columns, GRADE_SKETCH) == 0)
        return;

    wf_grid grid = c->request.grid;
    if (column_analyser_points(analyser, &grid) > PREVIEW_POINTS)
        grid = sparse_grid(&grid, 0, 1, 1);
    if (!task_check(context, wf_stft_preview(analyser->stft, audio, &grid, columns.first, (size_t)count,
                                             next_levels(c))))
        return;
    for (int64_t column = columns.first; column < columns.end; column++) {
        set_next_pitches(c, 0);
        if (analyser->pitch)
            preview_pitch(c, audio, column, column == columns.first, context->deadline);
        send(c, column, 1, GRADE_SKETCH);
    }
    c->previewed_end = audio->end;
}

static column_span columns_in_view(const column_state *c, const store_info *store)
{
    const column_request *request = &c->request;
    const int64_t last = wf_grid_columns(&request->grid, store_info_end(store));
    const int64_t right = request->follows ? last : request->right;
    return (column_span){MAX(right - request->width, 0), store->is_one_pass ? right : MIN(right, last)};
}

/* Returns the part of the view that can be made final now. Columns whose audio has left the history stay as
 * they were drawn. */
static column_span finishable_columns(const column_state *c, column_span view, const task_context *context)
{
    const audio_store *store = context->reader->store;
    const store_info *info = &store->info;
    const wf_grid *grid = &c->request.grid;
    if (info->format.stream && info->first > 0)
        view.first = MAX(view.first, wf_grid_ready(grid, 0, info->first + c->analyser.reach / 2) + 1);
    if (info->format.stream || (info->is_growing && store_reader_is_random_access(context->reader)))
        view.end = MIN(view.end, wf_grid_ready(grid, c->analyser.reach, store->arrived));
    if (c->request.follows && info->is_growing && view.end > 0) {
        const int64_t batch = 1 + (int64_t)(BATCH_S * info->format.rate / wf_grid_span(grid));
        const int64_t batched_end = view.end - view.end % batch;
        if (count_lacking(c, (column_span){MAX(batched_end, view.first), view.end}, GRADE_SKETCH) == 0)
            view.end = batched_end;
    }
    return (column_span){view.first, MAX(view.first, view.end)};
}

/* The newest columns come first, so if those that arrive stay unfinished, there is too much to do. */
static bool is_falling_behind(column_state *c, column_span within)
{
    const column_request *request = &c->request;
    c->first_live_column = request->follows ? MIN(c->first_live_column, within.end) : INT64_MAX;
    const column_span arrived = {MAX(c->first_live_column, within.first), within.end};
    const double most =
        fmin(BEHIND_S * request->spec.rate / wf_grid_span(&request->grid), request->width / 2.0);
    return (double)count_lacking(c, arrived, GRADE_FINAL) > fmax(most, 1);
}

static void fill_in(column_state *c, column_span within, task_context *context)
{
    bool has_added;
    do {
        if (c->out.count == c->out.capacity || count_lacking(c, within, GRADE_FINAL) == 0)
            return;
        c->stride = choose_stride(c, count_lacking(c, within, GRADE_SKETCH), context);
        has_added = c->stride > 0 ? add_sketch(c, within, context) : add_final(c, within, context);
    } while (has_added && seconds_now() < context->deadline);
}

static progress advance(void *state, const void *request, task_context *context)
{
    column_state *c = state;
    c->request = *(const column_request *)request;
    if (!context->is_shown) {
        c->first_live_column = INT64_MAX;
        return 0;
    }
    if (c->out.capacity == 0 && !column_result_reset(&c->out, c->request.width + 1, &c->analyser, context))
        return 0;

    const size_t before = c->out.count;
    const store_info *store = task_store(context);
    const column_span view = columns_in_view(c, store);
    if (store->format.stream) {
        const double began = seconds_now();
        const wf_audio audio = store_reader_fetch(context->reader, store->first, store->end, began);
        const int64_t ready = wf_grid_ready(&c->request.grid, c->analyser.reach, store->end);
        add_previews(c, &audio, (column_span){MAX(ready, view.first), view.end}, context);
        c->slow_previews = seconds_now() - began > BEHIND_S / 2 ? c->slow_previews + 1 : 0;
    }
    const column_span within = finishable_columns(c, view, context);
    /* Unless previews have taken all the time, each pass does some work. */
    if (c->out.count == before || seconds_now() < context->deadline)
        fill_in(c, within, context);

    const int64_t lacking = count_lacking(c, within, GRADE_FINAL);
    context->status.done = 1 - (double)lacking / c->request.width;
    context->status.is_thinned |= is_falling_behind(c, within) || c->slow_previews > 2;
    c->out.has_blanks = count_lacking(c, within, GRADE_SKETCH) > 0;
    return (c->out.count > before ? PROGRESS_CHANGED : 0) | (lacking > 0 ? PROGRESS_BUSY : 0);
}

/* A file's view is kept in memory if all of it fits. If not, a few columns are all that is of use. */
static int64_t reader_frames(const void *request, const store_info *store)
{
    const column_request *wanted = request;
    const int64_t least = column_reader_frames(&wanted->spec, wanted->has_pitch);
    const int64_t column = (int64_t)wf_grid_span(&wanted->grid);
    if (store->is_one_pass) /* A column that is shorter than a piece is analysed whole. */
        return MIN(least, column + column_reach(&wanted->spec, wanted->has_pitch) + 4);
    if (column * wanted->width <= store->capacity)
        return MAX(least, store->capacity);
    return MAX(least, MIN(4 * column, store->capacity));
}

static void create(void *state, const void *request, task_context *context)
{
    column_state *c = state;
    const column_request *wanted = request;
    assert(wanted->width > 0);
    c->first_live_column = INT64_MAX;
    c->slots = (column_slots){.at = calloc(wanted->width, sizeof(column_slot)), .width = wanted->width};
    if (c->slots.at)
        column_analyser_open(&c->analyser, &wanted->spec, wanted->has_pitch, context);
    else
        error_set(&context->status.error, NO_MEMORY_TEXT);
}

/* The task goes on in the memory of the last result, so no column is copied. */
static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    (void)request, (void)context;
    column_state *c = state;
    const column_result used = *(column_result *)result;
    *(column_result *)result = c->out;
    c->out = (column_result){.entries = used.entries, .bytes = used.bytes};
}

static void destroy(void *state)
{
    column_state *c = state;
    column_analyser_close(&c->analyser);
    column_result_free(&c->out);
    free(c->slots.at);
}

const task_type column_task = {
    .request_size = sizeof(column_request),
    .state_size = sizeof(column_state),
    .result_size = sizeof(column_result),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
    .free_result = column_result_free,
};
