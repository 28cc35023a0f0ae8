#include "columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "closeup.h"
#include "engine.h"
#include "options/derive.h"

#define PATIENCE_S 0.2      /* a view that takes longer than this is sketched first */
#define TELLING_RUN_S 0.003 /* a shorter run may be mostly the cost of starting one */
#define SKETCH_S 0.04       /* and the sketch should take about this long */
#define BATCH_S 0.08        /* previews stand until this much can be made final at once */
#define BEHIND_S 0.5        /* a live view is thinned if this much of what has come in is only previewed */

/* Windowed samples: a column of more is worked out in pieces, and previewed from a single frame. */
#define HEAVY_POINTS 8e6
#define PREVIEW_POINTS 1e6

enum { WIDEST_STRIDE = 16, FILE_STRIDE = 8, SKETCHED_FILE_SAMPLES = 1 << 25, MULTIRES_PREVIEW = 48 };

typedef struct {
    int64_t first, end;
} stretch;

static slot *slot_of(const columns *c, int64_t column)
{
    return &c->slots[ring_slot(column, c->view.width)];
}

static bool slot_lacks(const slot *s, int64_t column, grade wanted)
{
    return s->column != column || s->grade < wanted;
}

static bool lacks(const columns *c, int64_t column, grade wanted)
{
    return slot_lacks(slot_of(c, column), column, wanted);
}

static int64_t count_lacking(const columns *c, stretch within, grade wanted)
{
    int64_t count = 0;
    const slot *s = slot_of(c, within.first), *last = c->slots + c->view.width - 1;
    for (int64_t column = within.first; column < within.end; column++, s = s == last ? c->slots : s + 1)
        count += slot_lacks(s, column, wanted);
    return count;
}

/* Up to `most` neighbouring columns that lack a grade: the newest in memory, and the oldest in a file. */
static stretch next_run(const columns *c, stretch within, grade wanted, int64_t most)
{
    const int64_t step = c->reader.tape->store.history ? -1 : 1, length = within.end - within.first;
    const int64_t start = step > 0 ? within.first : within.end - 1;
    int64_t skipped = 0, count = 0;
    while (skipped < length && !lacks(c, start + step * skipped, wanted))
        skipped++;
    while (skipped + count < length && count < most && lacks(c, start + step * (skipped + count), wanted))
        count++;
    const int64_t first = step > 0 ? start + skipped : within.end - skipped - count;
    return (stretch){first, first + count};
}

static double column_points(const columns *c, const wf_grid *grid)
{
    static const double windows[WF_MODE_COUNT] = {1, 3, 6};
    const wf_stft_spec *spec = &c->view.spec;
    return windows[spec->mode] * spec->size * spec->channels * grid->frames;
}

static bool is_heavy(const columns *c, const wf_grid *grid)
{
    return grid->frames > 1 && column_points(c, grid) > HEAVY_POINTS;
}

/* A grid with one frame in the middle of each `stride` columns from `first` on, as far as there are `places`.
 */
static wf_grid sparse_grid(const wf_grid *grid, int64_t first, int64_t stride, int64_t places)
{
    const int64_t column_ticks = grid->hop * grid->frames;
    return (wf_grid){grid->origin + first * column_ticks +
                         (column_ticks * MIN(stride, places) - grid->hop) / 2,
                     column_ticks * stride, 1};
}

static float *free_levels(const columns *c, const column_news *out)
{
    return out->levels + out->count * c->plan.height;
}

static float *free_pitches(const columns *c, const column_news *out)
{
    return out->pitches + out->count * c->lanes;
}

static void set_pitches(const columns *c, const column_news *out, float hz)
{
    for (uint32_t lane = 0; lane < c->lanes; lane++)
        free_pitches(c, out)[lane] = hz;
}

/* Sends what was written at free_levels and free_pitches. */
static void send(columns *c, column_news *out, column_entry entry, grade given)
{
    out->entries[out->count++] = entry;
    for (int64_t column = entry.first; column < entry.first + entry.width; column++)
        *slot_of(c, column) = (slot){column, given};
}

/* Analyses into free_levels as many of these columns as can be had, and returns how many. The audio is left
 * empty if it was too much to have at once. */
static int64_t fetch_and_analyse(columns *c, const wf_grid *grid, stretch run, wf_audio *audio,
                                 column_news *out, double deadline)
{
    const int64_t from = wf_grid_first_sample(grid, c->reach, run.first);
    *audio = (wf_audio){0};
    if (!c->reader.tape->store.history)
        run.end = MIN(run.end, wf_grid_ready(grid, c->reach, from + c->reader.capacity));
    if (run.end <= run.first || is_heavy(c, grid)) {
        if (!pooling_run(&c->plan, &c->reader, grid, run.first, deadline, &c->error))
            return 0;
        memcpy(free_levels(c, out), c->plan.levels, c->plan.height * sizeof *out->levels);
        if (c->reader.tape->store.history)
            *audio = wf_history_audio(c->reader.tape->store.history);
        return 1;
    }
    *audio = reader_fetch(&c->reader, from, wf_grid_end_sample(grid, c->reach, run.end - 1), deadline);
    if (*c->reader.error.text)
        c->error = c->reader.error;
    if (!c->reader.tape->store.history)
        c->reader.tape->paged = audio->end - audio->first;
    const int64_t count =
        (c->reader.ended ? run.end : MIN(run.end, wf_grid_ready(grid, c->reach, audio->end))) - run.first;
    const wf_status status =
        count > 0 ? wf_stft_run(c->plan.stft, audio, grid, run.first, (size_t)count, free_levels(c, out))
                  : WF_OK;
    return status ? engine_failed(status, &c->error) : MAX(count, 0);
}

static int64_t affordable(const column_news *out, double cost_s, size_t fewest, double deadline)
{
    const double count = fmax(cost_s > 0 ? (deadline - seconds_now()) / cost_s : 0, (double)MAX(fewest, 2));
    return (int64_t)fmin(count, (double)(out->capacity - out->count));
}

static bool add_final(columns *c, stretch within, column_news *out, double deadline)
{
    const wf_grid *grid = &c->view.grid;
    const double began = seconds_now();
    const int64_t most =
        affordable(out, c->column_cost_s, wf_stft_fewest_columns(c->plan.stft, grid), deadline);
    const bool heavy = is_heavy(c, grid);
    const int64_t begun = c->plan.column;
    const bool goes_on = heavy && c->plan.frames > 0 && begun >= within.first && begun < within.end &&
                         lacks(c, begun, GRADE_FINAL);
    const stretch run =
        goes_on ? (stretch){begun, begun + 1} : next_run(c, within, GRADE_FINAL, heavy ? 1 : most);
    wf_audio audio;
    const int64_t count = run.first < run.end ? fetch_and_analyse(c, grid, run, &audio, out, deadline) : 0;
    for (int64_t column = run.first; column < run.first + count; column++) {
        set_pitches(c, out, 0);
        if (c->pitch && audio.samples)
            wf_pitch_at(c->pitch, &audio, c->view.spec.mix, wf_grid_centre(grid, column),
                        free_pitches(c, out));
        send(c, out, (column_entry){column, 1}, GRADE_FINAL);
    }
    if (count > 0 || heavy) {
        c->run_s = seconds_now() - began;
        c->column_cost_s = heavy ? c->plan.frame_cost_s * grid->frames : c->run_s / (double)count;
    }
    return count > 0;
}

/* One frame stands for all those of `stride` columns. */
static bool add_sketch(columns *c, stretch within, column_news *out, double deadline)
{
    const wf_grid *grid = &c->view.grid;
    const int64_t most =
        c->reader.tape->store.history ? affordable(out, c->column_cost_s / grid->frames, 1, deadline) : 1;
    const stretch run = next_run(c, within, GRADE_SKETCH, most * c->stride);
    const int64_t places = run.end - run.first;
    const wf_grid sparse = sparse_grid(grid, run.first, c->stride, places);
    wf_audio audio;
    const int64_t count = places ? fetch_and_analyse(c, &sparse, (stretch){0, CEIL_DIV(places, c->stride)},
                                                     &audio, out, deadline)
                                 : 0;
    for (int64_t i = 0, done = 0; i < count; i++, done += c->stride) {
        set_pitches(c, out, 0);
        send(c, out, (column_entry){run.first + done, (uint32_t)MIN(c->stride, places - done)}, GRADE_SKETCH);
    }
    return count > 0;
}

/* Zero if no sketch is called for. */
static uint32_t choose_stride(const columns *c, int64_t blanks)
{
    const tape *t = c->reader.tape;
    const double seconds = (double)blanks * c->column_cost_s;
    if (blanks == 0 || c->stride)
        return blanks ? c->stride : 0;
    if (!t->store.history)
        return t->line.format.seekable &&
                       (double)blanks * wf_grid_span(&c->view.grid) * c->view.spec.channels >
                           SKETCHED_FILE_SAMPLES
                   ? FILE_STRIDE
                   : 0;
    return seconds > PATIENCE_S && c->run_s > TELLING_RUN_S
               ? (uint32_t)fmin(ceil(seconds / c->view.grid.frames / SKETCH_S), WIDEST_STRIDE)
               : 0;
}

static void preview_pitch(columns *c, const wf_audio *audio, int64_t column, bool first, column_news *out,
                          double deadline)
{
    const wf_grid *grid = &c->view.grid;
    const int64_t centre = wf_grid_centre(grid, column), newest = wf_pitch_newest(c->pitch, audio);
    if (!first && wf_grid_centre(grid, column - 1) >= newest)
        memcpy(free_pitches(c, out), free_pitches(c, out) - c->lanes, c->lanes * sizeof *out->pitches);
    else if (centre < newest && seconds_now() > deadline)
        set_pitches(c, out, lacks(c, column, GRADE_SKETCH) ? 0 : NAN);
    else if (lacks(c, column, GRADE_SKETCH) || centre + wf_pitch_reach(c->view.spec.rate) / 2 > c->newest_end)
        wf_pitch_at(c->pitch, audio, c->view.spec.mix, MIN(centre, newest), free_pitches(c, out));
    else
        set_pitches(c, out, NAN);
}

/* Until their audio is complete, a stream's last columns are previews, which do not wait for a hop to fill. A
 * very long window hardly changes from one display frame to the next. */
static void add_previews(columns *c, const wf_audio *audio, stretch places, column_news *out, double deadline)
{
    const view *v = &c->view;
    if (v->spec.mode == WF_MODE_MULTIRES) /* each costs its short windows again */
        places.first = MAX(places.first, places.end - MULTIRES_PREVIEW);
    const bool moved = audio->end - c->newest_end > wf_stft_sizes_of(&v->spec).shortest / 512;
    const int64_t count = places.end - places.first;
    if (count <= 0 || (size_t)count > out->capacity - out->count ||
        !(moved || count_lacking(c, places, GRADE_SKETCH)))
        return;
    const wf_grid grid =
        column_points(c, &v->grid) > PREVIEW_POINTS ? sparse_grid(&v->grid, 0, 1, 1) : v->grid;
    const wf_status status =
        wf_stft_preview(c->plan.stft, audio, &grid, places.first, (size_t)count, free_levels(c, out));
    if (status && !engine_failed(status, &c->error))
        return;
    for (int64_t column = places.first; column < places.end; column++) {
        set_pitches(c, out, 0);
        if (c->pitch)
            preview_pitch(c, audio, column, column == places.first, out, deadline);
        send(c, out, (column_entry){column, 1}, GRADE_SKETCH);
    }
    c->newest_end = audio->end;
}

/* Sends any previews, and returns the columns in view that can be made final now. Those whose audio has left
 * the history stay as they were drawn. */
static stretch preview_and_bound(columns *c, column_news *out, double deadline)
{
    const view *v = &c->view;
    const tape *t = c->reader.tape;
    const timeline *line = &t->line;
    const int64_t last = wf_grid_columns(&v->grid, timeline_end(line));
    const int64_t right = out->right = v->follows ? last : v->right;
    stretch seen = {MAX(right - v->width, 0), MIN(right, last)};
    const int64_t ready = wf_grid_ready(&v->grid, c->reach, t->arrived);
    if (line->format.stream) {
        const wf_audio audio = wf_history_audio(t->store.history);
        add_previews(c, &audio, (stretch){MAX(ready, seen.first), seen.end}, out, deadline);
        if (audio.first > 0)
            seen.first = MAX(seen.first, wf_grid_ready(&v->grid, 0, audio.first + c->reach / 2) + 1);
    }
    if (line->format.stream || (line->growing && t->store.history))
        seen.end = MIN(seen.end, ready);
    if (v->follows && line->growing && seen.end > 0) {
        const int64_t batched =
            seen.end - seen.end % (1 + (int64_t)(BATCH_S * v->spec.rate / wf_grid_span(&v->grid)));
        seen.end = count_lacking(c, (stretch){MAX(batched, seen.first), seen.end}, GRADE_SKETCH) ? seen.end
                                                                                                 : batched;
    }
    return (stretch){seen.first, MAX(seen.first, seen.end)};
}

/* The newest columns come first, so if those that arrive stay unfinished, there is too much to do. */
static bool is_thinned(columns *c, stretch within)
{
    const view *v = &c->view;
    c->watched_from = v->follows ? MIN(c->watched_from, within.end) : INT64_MAX;
    const int64_t lacking =
        count_lacking(c, (stretch){MAX(c->watched_from, within.first), within.end}, GRADE_FINAL);
    return lacking > 1 &&
           (double)lacking > fmin(BEHIND_S * v->spec.rate / wf_grid_span(&v->grid), v->width / 2.0);
}

static progress fill_view(columns *c, column_news *out, double deadline)
{
    const size_t before = out->count;
    const double began = seconds_now();
    const stretch within = preview_and_bound(c, out, deadline);
    c->slow_previews = seconds_now() - began > BEHIND_S / 2 ? c->slow_previews + 1 : 0;
    /* Unless previews have taken all the time, each pass does some work. */
    for (bool more = out->count == before || seconds_now() < deadline; more;) {
        c->stride = choose_stride(c, count_lacking(c, within, GRADE_SKETCH));
        more = out->count < out->capacity && count_lacking(c, within, GRADE_FINAL) > 0 &&
               (c->stride ? add_sketch : add_final)(c, within, out, deadline) && seconds_now() < deadline;
    }
    out->thinned = is_thinned(c, within) || c->slow_previews > 2;

    const int64_t lacking = count_lacking(c, within, GRADE_FINAL);
    out->share = 1 - (double)lacking / c->view.width;
    out->blanks = count_lacking(c, within, GRADE_SKETCH) > 0;
    const bool traced = trace_closeup(&c->reader, &c->view, !lacking, &out->wave, deadline);
    return (out->count > before ? PROGRESS_CHANGED : 0) | (lacking || !traced ? PROGRESS_BUSY : 0);
}

static void plan(columns *c, wf_engine *engine, const view *v, tape *t)
{
    /* A view of a file is kept in memory if all of it fits. If not, a few columns are all that is of use. */
    const uint32_t reach = reach_for(&v->spec, v->pitch);
    const int64_t column = (int64_t)wf_grid_span(&v->grid);
    const int64_t useful =
        column * v->width <= t->line.capacity ? t->line.capacity : MIN(4 * column, t->line.capacity);
    const int64_t capacity = MAX(useful, pooling_capacity(&v->spec) + reach);
    reader kept = {0};
    if (c->reader.tape == t && c->reader.capacity >= capacity && !*c->reader.error.text) {
        kept = c->reader;
        c->reader = (reader){0};
    }
    columns_close(c);
    c->view = *v;
    c->lanes = wf_mix_lanes(v->spec.mix, v->spec.channels);
    c->reach = reach;
    c->watched_from = INT64_MAX;
    c->reader = kept.tape ? kept : reader_of(t, capacity);
    if (pooling_open(&c->plan, engine, &v->spec, &c->error)) {
        c->slots = calloc(v->width, sizeof *c->slots);
        if (!c->slots || (v->pitch && wf_pitch_create(v->spec.rate, &c->pitch)))
            (void)NO_MEMORY(&c->error);
    }
    wf_engine_accelerate(engine);
}

static bool make_room(columns *c, column_news *out)
{
    out->count = 0;
    out->capacity = c->view.width + 1;
    const size_t bytes =
        out->capacity * (sizeof *out->entries + (c->lanes + c->plan.height) * sizeof *out->levels);
    if (bytes > out->bytes) {
        free(out->entries);
        out->entries = malloc(bytes);
        out->bytes = out->entries ? bytes : 0;
    }
    out->pitches = out->entries ? (float *)(out->entries + out->capacity) : NULL;
    out->levels = out->entries ? out->pitches + out->capacity * c->lanes : NULL;
    return out->entries || NO_MEMORY(&c->error);
}

progress columns_advance(columns *c, wf_engine *engine, const view *v, const shelf *tapes, column_news *out,
                         double deadline)
{
    tape *t = tapes->current;
    if (!t || v->tape != t->line.serial) {
        columns_close(c);
        return 0;
    }
    if (v->width == 0 || v->hidden) {
        c->watched_from = INT64_MAX;
        return 0;
    }
    if (v->serial != c->view.serial)
        plan(c, engine, v, t);
    const bool scrolled = !v->follows && v->right != c->view.right;
    c->view = *v;
    if (v->serial != out->serial)
        make_room(c, out);
    out->serial = v->serial;
    const progress made = *c->error.text ? 0 : fill_view(c, out, deadline);
    out->error = c->error;
    return made | (scrolled ? PROGRESS_CHANGED : 0);
}

void columns_close(columns *c)
{
    reader_close(&c->reader);
    pooling_close(&c->plan);
    free(c->slots);
    wf_pitch_destroy(c->pitch);
    *c = (columns){0};
}
