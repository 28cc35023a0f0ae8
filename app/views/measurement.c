#include "measurement.h"

#include <math.h>

#define SETTLED_AFTER 5.0 /* An average has forgotten its start after this many time constants. */

static const double time_constants_s[AVERAGINGS] = {
    [AVERAGE_FAST] = 0.125, [AVERAGE_SLOW] = 1, [AVERAGE_ENDLESS] = 0.125};

bool measurement_open(measurement *m, view *v, error_text *error)
{
    return view_open_task(v, &measure_task, &m->live, error) &&
           view_open_task(v, &measure_task, &m->past, error);
}

void measurement_close(measurement *m)
{
    task_close(m->live);
    task_close(m->past);
    readings_clear(&m->readings);
}

/* A pause keeps live readings on show. A view that has none measures the time in view instead. */
static bool shows_live(const measurement *m, const timeline *t)
{
    const bool is_held = t->is_frozen && m->is_live && m->readings.lanes > 0;
    return timeline_is_live(t) || is_held;
}

/* Returns zero, which no calibration of the window has, for audio from more than one input. */
static uint64_t source_key_of(const timeline *t, audio_range range)
{
    if (t->store.is_one_pass)
        return ANY_SOURCE;
    const store_event *first = event_log_find(&t->log, EVENT_INPUT_BEGAN, range.from);
    if (!first)
        return input_source_key(&t->store.format);
    return first == event_log_find(&t->log, EVENT_INPUT_BEGAN, range.to - 1) ? first->source_key : 0;
}

static measure_request request_for(const view *v, const measurement_plan *plan, audio_range range,
                                   bool is_live)
{
    const uint32_t average = v->settings->average;
    measure_request request = {
        .spec = plan->spec, .holds_peaks = plan->holds_peaks, .options = plan->options};
    request.options.period = is_live && average != AVERAGE_ENDLESS ? WF_RECENT : WF_OVERALL;
    if (is_live || plan->holds_peaks)
        request.spec.memory_s = time_constants_s[average];

    /* Channels with different calibrations have no common loudest point, so each then gets a lane. */
    const calibration_list *list = v->context->calibrations;
    const uint64_t key = source_key_of(v->context->timeline, range);
    wf_mix *mix = &request.spec.mix;
    if (!calibration_of_lanes(list, key, *mix, plan->spec.channels, &request.calibrations) &&
        mix->kind == WF_MIX_MAX) {
        mix->kind = WF_MIX_ALL;
        calibration_of_lanes(list, key, *mix, plan->spec.channels, &request.calibrations);
    }
    return request;
}

static bool is_same_analysis(const wf_measure_spec *a, const wf_measure_spec *b)
{
    return a->parts == b->parts && a->size == b->size && is_same_window(a->window, b->window) &&
           a->bands_per_octave == b->bands_per_octave && is_same_mix(a->mix, b->mix);
}

static bool is_same_reading(const measure_request *a, const measure_request *b)
{
    return measure_request_has_same_tuning(a, b) && a->options.period == b->options.period &&
           a->options.smoothing == b->options.smoothing && a->options.is_density == b->options.is_density;
}

/* Held peaks were read with the old tuning, so they cannot be kept under a new one. */
static bool needs_restart(const measure_request *old, const measure_request *wanted)
{
    return !is_same_analysis(&old->spec, &wanted->spec) || old->holds_peaks != wanted->holds_peaks ||
           (wanted->holds_peaks && !is_same_reading(old, wanted));
}

static void start_or_adjust(task *t, bool is_new_range, audio_range range, const measure_request *wanted)
{
    const measure_request *old = task_request(t);
    if (is_new_range || needs_restart(old, wanted))
        task_start(t, range, wanted);
    else if (!is_same_reading(old, wanted))
        task_adjust(t, wanted);
}

static void update_live(measurement *m, view *v, const measurement_plan *plan)
{
    const timeline *t = v->context->timeline;
    const store_event *began = event_log_find(&t->log, EVENT_INPUT_BEGAN, INT64_MAX);
    if (!began || !(v->is_shown || plan->is_cumulative)) {
        task_stop(m->live);
        return;
    }
    const audio_range stream = timeline_live_range(t);
    const measure_request wanted = request_for(v, plan, stream, true);
    const double settling_s =
        plan->window_s + (plan->is_cumulative ? 0 : SETTLED_AFTER * wanted.spec.memory_s);
    const int64_t recent_start = t->store.end - llround(settling_s * timeline_rate(t));

    const bool has_become_cumulative = plan->is_cumulative && m->cumulative_start < 0;
    if (!plan->is_cumulative)
        m->cumulative_start = -1;
    else if (has_become_cumulative)
        m->cumulative_start = MAX(recent_start, 0);

    audio_range range = stream;
    range.from = MAX(range.from, plan->is_cumulative ? m->cumulative_start : recent_start);
    const bool is_new =
        has_become_cumulative || task_range(m->live).store == 0 || !is_same_range(stream, m->stream);
    start_or_adjust(m->live, is_new, range, &wanted);
    m->stream = stream;
}

void measurement_update(measurement *m, view *v, const measurement_plan *plan)
{
    const timeline *t = v->context->timeline;
    if (m->store != t->store.id || (!v->is_shown && !t->is_frozen)) {
        v->has_changed |= m->readings.lanes > 0;
        readings_clear(&m->readings);
    }
    if (m->store != t->store.id)
        m->cumulative_start = 0;
    m->store = t->store.id;

    update_live(m, v, plan);
    task_set_shown(m->live, v->is_shown && shows_live(m, t));
    if (!v->is_shown || shows_live(m, t) || t->store.id == 0) {
        task_stop(m->past);
        return;
    }
    const audio_range range = timeline_studied_range(t);
    const measure_request wanted = request_for(v, plan, range, false);
    start_or_adjust(m->past, !is_same_range(range, task_range(m->past)), range, &wanted);
}

static task *task_on_show(const measurement *m, const view *v)
{
    return shows_live(m, v->context->timeline) ? m->live : m->past;
}

bool measurement_receive(measurement *m, view *v)
{
    const timeline *t = v->context->timeline;
    task *shown = task_on_show(m, v);
    readings *fresh = task_result(shown);
    if (!fresh || !task_is_answered(shown) || (t->is_frozen && shown == m->live))
        return false;

    readings_clear(&m->readings);
    m->readings = *fresh;
    fresh->lanes = 0; /* Its curves are ours now. */
    m->request = *(const measure_request *)task_request(shown);
    m->is_live = shown == m->live;
    v->has_changed = true;
    return true;
}

bool measurement_is_current(const measurement *m, const view *v)
{
    const task *shown = task_on_show(m, v);
    return m->readings.lanes > 0 && task_is_answered(shown) && task_is_caught_up(shown);
}

bool measurement_is_calibrated(const measurement *m, uint32_t lane)
{
    return m->request.calibrations.is_spl[lane] || m->request.calibrations.files[lane];
}

label measurement_unit(const measurement *m, uint32_t lane)
{
    return level_unit(m->request.calibrations.is_spl[lane], wf_weighting_names[m->request.spec.weighting]);
}

static label measured_time(const measurement *m, const timeline *t)
{
    const double seconds = (double)m->readings.heard_frames / m->request.spec.rate;
    if (m->is_live) /* Only whole seconds are told once there are any, so that the text does not flicker. */
        return label_of("Over the last %s", duration_label(seconds < 1 ? seconds : floor(seconds)).text);
    return label_of("Over %s%s%s", t->selection.is_made ? "the " : "", duration_label(seconds).text,
                    t->selection.is_made ? " selected" : "");
}

label measurement_about(const measurement *m, const view *v, uint32_t lane, const char *period)
{
    if (m->readings.lanes == 0)
        return (label){""};
    const label over = period ? label_of("%s", period) : measured_time(m, v->context->timeline);
    const char *file = m->request.calibrations.files[lane];
    if (file)
        return label_of("%s, calibrated with %.40s", over.text, base_name(file));
    return label_of("%s%s", over.text, measurement_is_calibrated(m, lane) ? ", calibrated" : "");
}
