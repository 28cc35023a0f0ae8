/* The persistence spectrum: for each frequency and level, how often the spectrum has passed there. A live
 * input fades with time. Otherwise it covers the selection, or else the time in view. */
#include "persistence.h"

#include <math.h>
#include <stdlib.h>

#include "navigation.h"
#include "pages.h"

#define HEAD_START_S 1.0 /* A live count starts this far back, so that a new setting shows at once. */

#define LONG_FADE_S 10.0 /* Counts that last this long are worth keeping up behind another view. */

enum { HOPS_PER_WINDOW = 16, MOST_WINDOW_CELLS = 1 << 20 };

static bool open_view(view *v, error_text *error)
{
    persistence *s = v->state;
    return view_open_task(v, &persistence_task, &s->live, error) &&
           view_open_task(v, &persistence_task, &s->past, error);
}

static void close_view(view *v)
{
    persistence *s = v->state;
    task_close(s->live);
    task_close(s->past);
    free(s->counts.counts);
}

/* A cell is one pixel, except where a window has too many of those to fade them all for each refresh. */
static uint32_t cell_pixels(const view *v)
{
    if (v->context->medium != SHOWN_IN_WINDOW)
        return 1;
    return (uint32_t)fmax(ceil(sqrt((double)v->plot.w * v->plot.h / MOST_WINDOW_CELLS)), 1);
}

static persistence_request request_for(const view *v, bool is_live)
{
    const persistence *s = v->state;
    const settings *chosen = v->settings;
    const store_info *store = &v->context->timeline->store;
    const uint32_t cell = cell_pixels(v);
    return (persistence_request){.spec = {.size = chosen->fft.size,
                                          .channels = store->format.channels,
                                          .window = chosen->window,
                                          .mix = chosen->mix,
                                          .rate = store->format.rate,
                                          .axis = view_frequency_axis(v),
                                          .columns = (uint32_t)MAX(v->plot.w, 0) / cell,
                                          .rows = lane_rows(v->plot, s->lanes, s->lane_gap) / cell,
                                          .low_db = chosen->range.low,
                                          .high_db = chosen->range.high},
                                 .hop = chosen->hop > 0 ? chosen->hop : chosen->fft.size / HOPS_PER_WINDOW,
                                 .is_live = is_live,
                                 .fade_s = is_live ? chosen->fade_s : 0};
}

static bool has_same_cells(const persistence_request *one, const persistence_request *other)
{
    const wf_histogram_spec *a = &one->spec, *b = &other->spec;
    return a->size == b->size && is_same_window(a->window, b->window) && is_same_mix(a->mix, b->mix) &&
           is_same_axis(a->axis, b->axis) && a->columns == b->columns && a->rows == b->rows &&
           a->low_db == b->low_db && a->high_db == b->high_db && one->hop == other->hop;
}

static void update_live(view *v)
{
    const persistence *s = v->state;
    const timeline *t = v->context->timeline;
    const persistence_request wanted = request_for(v, true), *old = task_request(s->live);
    const audio_range stream = timeline_live_range(t), running = task_range(s->live);
    if (running.store != stream.store || running.from < stream.from || !has_same_cells(old, &wanted)) {
        audio_range range = stream;
        range.from =
            MAX(range.from, t->store.end - wanted.spec.size - llround(HEAD_START_S * timeline_rate(t)));
        task_start(s->live, range, &wanted);
    } else if (old->fade_s != wanted.fade_s) {
        task_adjust(s->live, &wanted);
    }
}

static bool has_room(view *v, const persistence_request *wanted)
{
    const persistence *s = v->state;
    const double cells = (double)wanted->spec.columns * wanted->spec.rows * s->lanes;
    if (v->context->medium == SHOWN_IN_WINDOW)
        return cells > 0;
    if (cells == 0)
        return FAILED(
            &v->error,
            "its %u channels need more rows than the picture has; raise --size or choose a --channel",
            s->lanes);
    return fits_in_memory(3 * sizeof(float) * cells, &v->error);
}

/* A pause keeps the live picture on show, for as long as it fits the settings. */
static bool is_held(const view *v)
{
    const persistence *s = v->state;
    const persistence_request wanted = request_for(v, true);
    return v->context->timeline->is_frozen && s->counts.cells > 0 && s->request.is_live &&
           has_same_cells(&s->request, &wanted);
}

static void update(view *v, const painter *p)
{
    persistence *s = v->state;
    const timeline *t = v->context->timeline;
    if (s->store != t->store.id)
        s->counts.cells = 0;
    s->store = t->store.id;
    if (v->is_shown)
        persistence_lay_out(v, p);
    const persistence_request wanted = request_for(v, false);
    const bool can_count = t->store.id != 0 && has_room(v, &wanted);

    const double fade_s = v->settings->fade_s;
    if (can_count && t->is_stream && (v->is_shown || fade_s == 0 || fade_s >= LONG_FADE_S))
        update_live(v);
    else
        task_stop(s->live);
    task_set_shown(s->live, v->is_shown && timeline_is_live(t));

    const audio_range range = timeline_studied_range(t);
    if (!can_count || !v->is_shown || timeline_is_live(t) || is_held(v))
        task_stop(s->past);
    else if (!is_same_range(range, task_range(s->past)) || !has_same_cells(task_request(s->past), &wanted))
        task_start(s->past, range, &wanted);
}

/* The task gets the memory of the last counts in return. */
static void receive(view *v)
{
    persistence *s = v->state;
    task *shown = timeline_is_live(v->context->timeline) ? s->live : s->past;
    persistence_result *fresh = task_result(shown);
    if (!fresh || fresh->cells == 0)
        return;
    const persistence_result old = s->counts;
    const persistence_request *request = task_request(shown);
    v->context->needs_repaint |=
        !request->is_live || request->fade_s != s->request.fade_s || !s->request.is_live;
    s->counts = *fresh;
    s->request = *request;
    *fresh = (persistence_result){.counts = old.counts};
    v->has_changed = true;
}

static void handle_gesture(view *v, const gesture *g, const painter *p)
{
    (void)p;
    const persistence *s = v->state;
    box axis = s->levels;
    for (uint32_t lane = 0; lane < s->lanes; lane++)
        if (box_holds(lane_box(s->levels, s->lanes, lane, s->lane_gap), g->start_x, g->start_y))
            axis = lane_box(s->levels, s->lanes, lane, s->lane_gap);
    handle_spectrum_gesture(v, g, axis);
}

static pointer_shape hover(view *v, const painter *p)
{
    (void)p;
    return hover_over_spectrum(v, ((const persistence *)v->state)->levels);
}

static bool offers(const view *v, setting_id id)
{
    return id != SETTING(fade_s) ||
           (v->context->medium == SHOWN_IN_WINDOW && v->context->timeline->is_stream);
}

static void describe(const view *v, bool is_caption, error_text *text)
{
    const settings *chosen = v->settings;
    if (!is_caption)
        return;
    caption_add(text, label_of("FFT %u", chosen->fft.size));
    caption_add(text, label_of("%s window", setting_label(chosen, SETTING(window)).text));
    caption_add(text, label_of("Hop %u", request_for(v, false).hop));
}

static axis_names name_axes(const view *v)
{
    (void)v;
    return (axis_names){.across = {"Frequency (Hz)"}, .up = {"Level, dBFS"}};
}

static const setting_id used_settings[] = {SETTING(mix),   SETTING(fft),   SETTING(window), SETTING(fade_s),
                                           SETTING(scale), SETTING(range), SETTING(freq),   SETTING(colormap),
                                           SETTING(hop),   SETTING(bare)};

const view_type persistence_view = {
    .name = "persistence",
    .title = "Persistence",
    .summary = "How often each level occurs",
    VIEW_SETTINGS(used_settings),
    .state_size = sizeof(persistence),
    .open = open_view,
    .close = close_view,
    .update = update,
    .receive = receive,
    .draw = persistence_draw,
    .handle_gesture = handle_gesture,
    .navigate = navigate_spectrum,
    .hover = hover,
    .offers = offers,
    .describe = describe,
    .name_axes = name_axes,
};
