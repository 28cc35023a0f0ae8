/* The spectrogram: levels as colours, with time across and frequency up. Its columns are derived from the
 * settings, the timeline and the layout every time, and analysed again whenever they come out different. */
#include "spectrogram.h"

#include <stdlib.h>

#include "fitted_column_task.h"
#include "pages.h"
#include "spectrogram_draw.h"
#include "spectrogram_input.h"
#include "wave.h"

/* A view of up to this many samples also shows the waveform. */
enum { WAVEFORM_SAMPLES = 2560 };

static bool is_in_window(const view *v)
{
    return v->context->medium == SHOWN_IN_WINDOW;
}

/* A figure of an input whose length is unknown cannot know where its columns lie. */
static bool needs_fitting(const view *v)
{
    return !is_in_window(v) && v->context->timeline->store.expected_end <= v->context->timeline->store.first;
}

static bool open_view(view *v, error_text *error)
{
    spectrogram *s = v->state;
    if (!view_open_task(v, needs_fitting(v) ? &fitted_column_task : &column_task, &s->columns, error))
        return false;
    if (!view_open_task(v, &focus_task, &s->focus.task, error))
        return false;
    if (!is_in_window(v))
        return true;
    return view_open_task(v, &selection_task, &s->selection, error) &&
           view_open_task(v, &samples_task, &s->waveform, error);
}

static void forget_stats(spectrogram *s)
{
    free(s->stats.mean_db);
    s->stats.mean_db = NULL;
}

static void close_view(view *v)
{
    spectrogram *s = v->state;
    task_close(s->columns);
    task_close(s->focus.task);
    task_close(s->selection);
    task_close(s->waveform);
    waterfall_clear(&s->waterfall);
    forget_stats(s);
}

static column_request request_for(const view *v)
{
    const spectrogram_layout *l = &((const spectrogram *)v->state)->layout;
    const timeline *t = v->context->timeline;
    const double start = t->is_stream ? 0 : (double)t->store.first;
    column_request request = {.spec = stft_spec_for(v->settings, &t->store.format),
                              .has_pitch = v->settings->pitch,
                              .width = (uint32_t)l->plot.w,
                              .follows = timeline_is_live(t)};
    request.spec.rows = lane_rows(l->plot, l->lanes, l->lane_gap);
    request.spec.resident_frames = t->store.capacity;
    request.grid = wf_grid_of_span(start, timeline_span(t) / request.width, request.spec.max_hop);
    if (!request.follows)
        request.right = (int64_t)ceil((timeline_end(t) - start) / wf_grid_span(&request.grid) - 1e-6);
    return request;
}

static bool has_same_columns(const column_request *a, const column_request *b)
{
    return is_same_stft(&a->spec, &b->spec) && a->width == b->width && a->has_pitch == b->has_pitch &&
           a->grid.origin == b->grid.origin && a->grid.hop == b->grid.hop && a->grid.frames == b->grid.frames;
}

static bool reshape(view *v, const column_request *request, double column_frames, int64_t right)
{
    spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    const geometry g = {.width = request->width,
                        .lanes = s->layout.lanes,
                        .rows = request->spec.rows,
                        .axis = request->spec.axis,
                        .start_s = t->is_stream ? 0 : (double)t->store.first / timeline_rate(t),
                        .column_s = column_frames / timeline_rate(t)};
    if (!waterfall_reshape(&s->waterfall, &g, right))
        return NO_MEMORY(&v->error);
    return true;
}

static audio_range whole_store(const view *v)
{
    return (audio_range){.store = v->context->timeline->store.id, .to = INT64_MAX};
}

static void update_columns(view *v, const column_request *wanted)
{
    spectrogram *s = v->state;
    const column_request *old = task_request(s->columns);
    const int64_t right =
        wanted->follows ? wf_grid_columns(&wanted->grid, v->context->timeline->store.end) : wanted->right;
    if (task_range(s->columns).store == 0 || !has_same_columns(old, wanted)) {
        if (reshape(v, wanted, wf_grid_span(&wanted->grid), right))
            task_start(s->columns, whole_store(v), wanted);
        else
            task_stop(s->columns);
        s->has_blanks = true;
        v->context->needs_repaint = true;
    } else if (old->follows != wanted->follows || old->right != wanted->right) {
        task_adjust(s->columns, wanted);
    }
    s->waterfall.right = right;
}

static void update_selection(view *v, const wf_stft_spec *spec)
{
    spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    const selection_request *old = task_request(s->selection);
    if (!t->selection.is_made) {
        forget_stats(s);
        task_stop(s->selection);
    } else if (s->selection_serial != t->selection_serial || !is_same_stft(&old->spec, spec)) {
        forget_stats(s);
        const selection_request wanted = {
            .spec = *spec, .low_hz = t->selection.low_hz, .high_hz = t->selection.high_hz};
        task_start(s->selection, timeline_selected_range(t), &wanted);
    }
    s->selection_serial = t->selection_serial;
}

static void update_waveform(view *v, const column_request *columns)
{
    spectrogram *s = v->state;
    const int64_t from =
        wf_grid_first_sample(&columns->grid, 2 * WAVE_MARGIN, columns->right - columns->width);
    const int64_t to = wf_grid_end_sample(&columns->grid, 2 * WAVE_MARGIN, columns->right - 1);
    if (columns->follows || to - from > WAVEFORM_SAMPLES) {
        s->wave.lanes = 0;
        task_stop(s->waveform);
        return;
    }
    const samples_request wanted = {
        .end = to, .count = (uint32_t)(to - from), .mix = columns->spec.mix, .takes_loudest = true};
    samples_task_ask(s->waveform, s->store, &wanted);
}

static void start_figure(view *v)
{
    spectrogram *s = v->state;
    column_request wanted = request_for(v);
    wanted.right = wanted.width;
    if (task_range(s->columns).store != 0)
        return;
    if (wanted.spec.rows == 0) {
        error_set(&v->error,
                  "its %u channels need more rows than the picture has; raise --size or choose a --channel",
                  s->layout.lanes);
        return;
    }
    const double level_bytes = (double)(sizeof(float) * (needs_fitting(v) ? STRIPS_PER_COLUMN : 1));
    if (!fits_in_memory(level_bytes * wanted.width * s->layout.lanes * wanted.spec.rows, &v->error))
        return;
    v->is_preparing = autofocus_update(&s->focus, v, (extent){wanted.width, wanted.spec.rows}, false);
    if (!v->is_preparing)
        task_start(s->columns, whole_store(v), &wanted);
}

/* Whether the columns that were last asked for are all final. */
static bool is_drawn(const spectrogram *s)
{
    return task_range(s->columns).store != 0 && task_is_answered(s->columns) && task_is_caught_up(s->columns);
}

static void check_first_picture(view *v)
{
    spectrogram *s = v->state;
    level_fit fit = {.peak_db = (double)WF_FLOOR_DB, .true_peak_db = (double)WF_FLOOR_DB};
    shading_fit(&s->shading, &s->waterfall, &fit);
    autofocus_check_picture(&s->focus, v, fit.peak_db, fit.true_peak_db);
}

static void update_tasks(view *v)
{
    spectrogram *s = v->state;
    const column_request wanted = request_for(v);
    if (wanted.spec.rows == 0) { /* The pane has fewer rows of pixels than lanes. */
        task_stop(s->columns);
        waterfall_clear(&s->waterfall);
        return;
    }
    if (autofocus_update(&s->focus, v, (extent){wanted.width, wanted.spec.rows},
                         is_drawn(s) || wanted.follows))
        return;
    update_columns(v, &wanted);
    update_selection(v, &wanted.spec);
    update_waveform(v, &wanted);
}

static void update(view *v, const painter *p)
{
    spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    if (autofocus_follow_input(&s->focus, v))
        shading_start_afresh(&s->shading);
    if (v->is_shown && s->store == t->store.id && !s->focus.is_checked && is_drawn(s))
        check_first_picture(v);
    if (v->is_shown && v->context->needs_repaint) {
        s->layout = spectrogram_lay_out(v, p);
        v->plot = s->layout.plot;
        v->context->time_plot = (plot_place){.area = v->area, .plot = v->plot};
    }
    if (!is_in_window(v)) {
        start_figure(v);
        return;
    }

    task *const tasks[] = {s->columns, s->selection, s->waveform, s->focus.task};
    for (size_t i = 0; i < COUNT(tasks); i++) {
        if (s->store != t->store.id)
            task_stop(tasks[i]);
        task_set_shown(tasks[i], v->is_shown);
    }
    if (s->store != t->store.id)
        waterfall_clear(&s->waterfall);
    s->store = t->store.id;
    v->has_changed = true;
    if (v->is_shown && s->store != 0)
        update_tasks(v);
    if (v->is_shown)
        shading_update(&s->shading, v, &s->waterfall, is_drawn(s));
}

static void store_columns(waterfall *w, const column_result *result, bool has_pitch)
{
    const size_t height = (size_t)w->geometry.lanes * w->geometry.rows;
    for (size_t i = 0; i < result->count; i++) {
        const column_entry *entry = &result->entries[i];
        waterfall_put(w, entry->first, entry->width, result->levels_db + i * height);
        for (int64_t column = entry->first; has_pitch && column < entry->first + entry->width; column++)
            waterfall_put_pitch(w, column, result->pitches + i * w->geometry.lanes);
    }
}

/* A figure's times are known only now that its input has ended. The columns are freed to make room for its
 * pixels. */
static void receive_figure(view *v)
{
    spectrogram *s = v->state;
    const column_request *request = task_request(s->columns);
    column_result *result = task_result(s->columns);
    if (!result || result->count == 0 ||
        !reshape(v, request, timeline_span(v->context->timeline) / request->width, request->width))
        return;
    store_columns(&s->waterfall, result, request->has_pitch);
    column_result_free(result);
    *result = (column_result){0};
}

static void receive(view *v)
{
    spectrogram *s = v->state;
    autofocus_receive(&s->focus, v);
    if (!is_in_window(v)) {
        receive_figure(v);
        shading_update(&s->shading, v, &s->waterfall, true);
        return;
    }
    const column_result *columns = task_result(s->columns);
    if (columns) {
        store_columns(&s->waterfall, columns, ((const column_request *)task_request(s->columns))->has_pitch);
        s->has_blanks = columns->has_blanks;
    }
    selection_stats *stats = task_result(s->selection);
    if (stats && stats->mean_db) {
        forget_stats(s);
        s->stats = *stats;
        stats->mean_db = NULL;
    }
    const samples_result *wave = task_result(s->waveform);
    if (wave)
        s->wave = *wave;
}

static bool offers(const view *v, setting_id id)
{
    if (id == SETTING(tilt_db))
        return !v->settings->whiten;
    return id != SETTING(time_axis) || v->context->timeline->is_stream;
}

static bool palette(const view *v, colour colours[256])
{
    const spectrogram *s = v->state;
    for (uint32_t i = 0; i < 256; i++) {
        if (i < FIGURE_SHADES || v->context->medium == SHOWN_BARE)
            colours[i] = s->shading.shades.ramp[i];
        else
            colours[i] = mix(theme.background, theme.ink, (i - FIGURE_SHADES) * 255 / (255 - FIGURE_SHADES));
    }
    return !v->settings->pitch;
}

static const setting_id used_settings[] = {
    SETTING(mix),   SETTING(preset), SETTING(mode),      SETTING(fft),      SETTING(window),
    SETTING(scale), SETTING(range),  SETTING(freq),      SETTING(colormap), SETTING(tilt_db),
    SETTING(pitch), SETTING(a4_hz),  SETTING(time_axis), SETTING(overlap),  SETTING(hop),
    SETTING(pool),  SETTING(whiten), SETTING(bare)};

static const view_command commands[] = {
    {.mouse = "Shift+drag", .title = "Select, or drag an edge"},
    {.key = WITH_CTRL | 'a', .title = "Select the view", .run = spectrogram_select_view},
    {.key = WITH_SHIFT | 'g', .title = "Fit the range", .run = spectrogram_fit_range},
};

const view_type spectrogram_view = {
    .name = "spectrogram",
    .title = "Spectrogram",
    .summary = "Frequency over time",
    VIEW_SETTINGS(used_settings),
    VIEW_COMMANDS(commands),
    .state_size = sizeof(spectrogram),
    .open = open_view,
    .close = close_view,
    .update = update,
    .receive = receive,
    .draw = spectrogram_draw,
    .handle_gesture = spectrogram_handle_gesture,
    .navigate = spectrogram_navigate,
    .hover = spectrogram_hover,
    .offers = offers,
    .describe = spectrogram_describe,
    .name_axes = spectrogram_name_axes,
    .palette = palette,
};
