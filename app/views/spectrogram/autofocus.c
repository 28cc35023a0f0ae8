#include "autofocus.h"

#include <math.h>
#include <wavefall/meter.h>

#define LIVE_PERIOD_S 10.0
#define AUDIBLE_HZ 20000.0

#define DARK_SHARE 0.15   /* This much of the range of levels is too dark to see. */
#define NARROW_SHARE 0.25 /* A narrow band is at most this share of the input's. */
#define MISSED_DB 50.0 /* A band has missed the sound if it stays this far below the peak of the samples. */

static void adopt(view *v, const focus *found, bool with_axis)
{
    v->automatic.fft = found->size;
    if (with_axis) {
        v->automatic.scale = found->axis.scale;
        v->automatic.freq = (interval){found->axis.low_hz, found->axis.high_hz};
    }
    view_apply_automatic(v);
}

bool autofocus_follow_input(autofocus *f, view *v)
{
    const timeline *t = v->context->timeline;
    if (f->store == t->store.id)
        return false;
    task_stop(f->task);
    const bool is_live_input = t->store.format.stream;
    *f = (autofocus){.task = f->task,
                     .store = t->store.id,
                     .has_axis = is_live_input,
                     .has_scale = is_live_input,
                     .is_checked = is_live_input,
                     .looked_frame = t->store.first};
    if (t->store.id != 0) {
        const focus guess = focus_guess(timeline_rate(t));
        adopt(v, &guess, true);
    }
    return true;
}

static bool is_same_question(const focus_request *a, const focus_request *b)
{
    return is_same_mix(a->mix, b->mix) && is_same_axis(a->present.axis, b->present.axis);
}

static bool chooses_scale(const settings *chosen)
{
    return setting_is_auto(chosen, SETTING(scale)) && !needs_log_scale(chosen);
}

/* The first focus starts from the guess, and from the whole band if that is automatic. */
static void start_first(autofocus *f, view *v, extent picture)
{
    const timeline *t = v->context->timeline;
    const settings *chosen = v->settings;
    focus_request request = focus_request_for(chosen, t->store.format.rate, picture);
    request.chooses_scale = chooses_scale(chosen);
    request.chooses_band = request.chooses_scale && setting_is_auto(chosen, SETTING(freq)) &&
                           !v->pane->is_zoomed && !chosen->whiten;
    if (request.chooses_band)
        request.present.axis.low_hz = 0;
    task_start(f->task, (audio_range){.store = t->store.id, .from = t->store.first, .to = INT64_MAX},
               &request);
}

static bool is_time_to_look(autofocus *f, const timeline *t, const focus_request *request)
{
    if (timeline_is_live(t))
        return (double)(t->store.end - f->looked_frame) >= LIVE_PERIOD_S * timeline_rate(t);
    if (t->is_frozen || (!t->is_stream && t->store.expected_end < 0))
        return false;
    return !is_same_range(timeline_range_in_view(t), task_range(f->task)) ||
           !is_same_question(request, task_request(f->task));
}

bool autofocus_update(autofocus *f, view *v, extent picture, bool is_drawn)
{
    const timeline *t = v->context->timeline;
    const bool chooses_size = setting_is_auto(v->settings, SETTING(fft));
    if (f->has_axis && !f->has_scale && chooses_scale(v->settings)) {
        f->has_axis = false;
        task_stop(f->task);
    }
    if (!f->has_axis && (chooses_size || chooses_scale(v->settings))) {
        if (task_range(f->task).store == 0)
            start_first(f, v, picture);
        return true;
    }

    focus_request request = focus_request_for(v->settings, t->store.format.rate, picture);
    request.is_shown = true;
    if (!chooses_size) {
        task_stop(f->task);
    } else if (is_drawn && is_time_to_look(f, t, &request)) {
        f->looked_frame = t->store.end;
        task_start(f->task, timeline_range_in_view(t), &request);
    }
    return false;
}

void autofocus_receive(autofocus *f, view *v)
{
    const focus_result *result = task_result(f->task);
    if (!result || !result->is_found)
        return;
    const focus_request *request = task_request(f->task);
    focus found = result->found;
    if (!request->chooses_band)
        found.axis = (wf_axis){.scale = found.axis.scale, .high_hz = request->rate / 2};
    adopt(v, &found, request->chooses_scale);
    f->has_axis = true;
    f->has_scale |= request->chooses_scale;
    f->looked_frame = v->context->timeline->store.end;
}

void autofocus_check_picture(autofocus *f, view *v, double shown_db, double true_db)
{
    const timeline *t = v->context->timeline;
    const settings *chosen = v->settings;
    const wf_axis axis = view_frequency_axis(v);
    const double sample_db = 20 * log10((double)wf_peak(t->overview.peaks, OVERVIEW_POINTS));
    f->is_checked = true;
    if (!isfinite(sample_db))
        return;
    const bool is_narrow = axis.high_hz - axis.low_hz < NARROW_SHARE * timeline_rate(t) / 2;
    const bool hides_ultrasound = timeline_rate(t) >= ULTRASOUND_RATE && axis.high_hz <= AUDIBLE_HZ;
    const bool has_missed = hides_ultrasound || (is_narrow && true_db < sample_db - MISSED_DB) ||
                            chosen->fft.size > timeline_span(t);
    const bool is_dark = shown_db < chosen->range.low + DARK_SHARE * (chosen->range.high - chosen->range.low);

    bool has_changed = (is_dark || has_missed) && pane_settings_give_way(v->pane, SETTING(range));
    const setting_id of_focus[] = {SETTING(freq), SETTING(fft), SETTING(scale)};
    for (size_t i = 0; has_missed && i < COUNT(of_focus); i++)
        has_changed |= pane_settings_give_way(v->pane, of_focus[i]);
    if (!has_changed)
        return;
    notices_post(v->context->notices, SEVERITY_PLAIN,
                 "The last settings show nothing of this file, so automatic ones are used for it.");
    v->context->needs_repaint = true;
    if (has_missed) {
        f->store = 0;
        autofocus_follow_input(f, v);
        f->is_checked = true;
    }
}
