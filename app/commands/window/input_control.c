#include "input_control.h"

#include "devices/capture_format.h"

void input_control_switch(input_control *control, input_spec spec)
{
    spec.watched = true;
    spec.wants_ultrasound = control->wants_ultrasound;
    control->request.spec = spec;
    control->request.serial++;
    control->may_use_demo = false;
}

void input_control_choose(input_control *control, const input_spec *spec)
{
    notices_dismiss(control->notices);
    input_control_switch(control, *spec);
    control->chosen_serial = control->request.serial;
}

static void reopen(input_control *control, uint32_t rate, uint32_t channels)
{
    const input_report *in = &control->report;
    if (in->is_lost) {
        notices_post(control->notices, SEVERITY_PLAIN, "The format can be changed when the input is back.");
        return;
    }
    input_spec same = in->spec;
    same.device = in->format.device;
    same.rate = rate;
    same.channels = channels;
    input_control_choose(control, &same);
}

void input_control_set_rate(input_control *control, uint32_t rate)
{
    if (rate != control->report.format.rate)
        reopen(control, rate, control->report.spec.channels);
}

void input_control_set_channels(input_control *control, uint32_t channels)
{
    if (channels != control->report.format.channels)
        reopen(control, control->report.spec.rate, channels);
}

void input_control_reach_for_ultrasound(input_control *control)
{
    const input_format *format = &control->report.format;
    if (control->report.spec.kind != INPUT_DEVICE || format->rate == 0)
        return;
    error_text reason;
    if (capture_format_lacks_ultrasound(format, &reason))
        notices_post(control->notices, SEVERITY_CAUTION, "%s", reason.text);
    else if (format->best_rate > format->rate)
        input_control_set_rate(control, format->best_rate);
}

static void announce_device(const input_control *control)
{
    const input_report *in = &control->report;
    const bool is_calibrated =
        calibration_is_known(&control->calibration->list, input_source_key(&in->format));
    const stored_calibration *unassigned =
        is_calibrated ? NULL : calibration_control_unassigned(control->calibration);
    error_text text;
    if (in->spec.wants_ultrasound && capture_format_lacks_ultrasound(&in->format, &text))
        notices_post(control->notices, SEVERITY_CAUTION, "%s", text.text);
    else if (unassigned && !device_name_means_default(unassigned->input.name) && !in->format.is_monitor)
        notices_post(
            control->notices, SEVERITY_CAUTION,
            "This input's stored calibration names no channel, so it is not applied. Press D and choose it "
            "to say which.");
    else if (unassigned)
        notices_post(
            control->notices, SEVERITY_CAUTION,
            "A calibration is stored for \"%s\", which may have been another input, so it is not applied. "
            "If it is this one's, press D and choose it.",
            unassigned->input.name);
    else if (capture_format_remark(&in->format, &text))
        notices_post(control->notices, SEVERITY_GOOD, "%s", text.text);
}

static bool is_demo(const input_spec *spec)
{
    return spec->kind == INPUT_SIGNAL && spec->signal.kind == SIGNAL_DEMO;
}

static void remember_count(const input_control *control, setting_id id, uint32_t count)
{
    autosave_set(control->saved, id, count > 0 ? label_of("%u", count).text : "");
}

/* A device or the demo is where the next launch begins. */
static void remember_input(const input_control *control)
{
    const input_spec *spec = &control->report.spec;
    const input_format *format = &control->report.format;
    if (spec->kind != INPUT_DEVICE && !is_demo(spec))
        return;
    const bool was_rate_raised = spec->wants_ultrasound && format->rate == format->best_rate;
    control->saved->current.device = format->device;
    autosave_set(control->saved, SETTING(signal), is_demo(spec) ? signal_names[SIGNAL_DEMO] : "");
    remember_count(control, SETTING(rate), was_rate_raised ? format->rate : spec->rate);
    remember_count(control, SETTING(channels), spec->channels);
}

static void take_up_opened(input_control *control)
{
    const input_report *in = &control->report;
    if (in->spec.kind == INPUT_DEVICE) {
        calibration_control_recall(control->calibration, &in->format, in->spec.channels == 0);
        announce_device(control);
    }
    if (in->serial == control->chosen_serial)
        remember_input(control);
    const bool is_whole_file = in->spec.kind == INPUT_FILE && !in->format.stream;
    if (is_whole_file || (in->spec.kind == INPUT_SIGNAL && !is_demo(&in->spec)))
        control->last_other = in->spec;
}

static input_change compare_reports(const input_report *last, const input_report *in)
{
    const bool is_another = in->serial != last->serial && in->refusals == last->refusals;
    if (in->format.rate > 0 && (last->format.rate == 0 || is_another))
        return INPUT_HAS_OPENED;
    const bool is_same = in->serial == last->serial && in->state == last->state &&
                         in->is_lost == last->is_lost && in->store.id == last->store.id;
    return is_same ? INPUT_IS_SAME : INPUT_HAS_CHANGED;
}

input_change input_control_absorb(input_control *control, const input_report *report)
{
    const input_report *last = &control->report;
    const input_change change = compare_reports(last, report);
    const bool has_failed = report->state == INPUT_FAILED && last->state != INPUT_FAILED;
    if (report->refusals != last->refusals)
        notices_post(control->notices, SEVERITY_ALARM, "%s", report->refusal.text);
    if ((report->is_lost && !last->is_lost) || (has_failed && !control->may_use_demo))
        notices_dismiss(control->notices); /* Nothing is more pressing than that. */

    control->report = *report;
    control->calibration->input = report->format;
    control->calibration->is_device = report->spec.kind == INPUT_DEVICE;
    if (report->spec.kind != INPUT_SIGNAL && report->serial == control->request.serial)
        *control->demo_reason.text = '\0';
    if (change == INPUT_HAS_OPENED)
        take_up_opened(control);
    if (control->may_use_demo && report->state == INPUT_FAILED) {
        input_control_switch(control, (input_spec){.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO});
        control->demo_reason = report->error;
    }
    control->may_use_demo &= report->store.end == 0;
    return change;
}
