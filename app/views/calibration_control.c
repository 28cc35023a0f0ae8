#include "calibration_control.h"

#include <math.h>
#include <stdlib.h>

static stored_calibrations *stored_list(const calibration_control *control)
{
    return &control->saved->current.calibrations;
}

static void apply_stored(calibration_control *control, const input_format *format,
                         const stored_calibration *c)
{
    const uint64_t key = input_source_key(format);
    const double offset_db = *c->spl_offset.text ? strtod(c->spl_offset.text, NULL) : (double)NAN;
    error_text error = {0};
    if (calibration_set_response(&control->list, key, c->channel, *c->file.text ? c->file.text : NULL,
                                 &error))
        calibration_set_offset(&control->list, key, c->channel, offset_db, &error);
    if (has_error(&error))
        notices_post(control->notices, SEVERITY_CAUTION, "Channel %u is not calibrated: %s", c->channel,
                     error.text);
}

void calibration_control_recall(calibration_control *control, const input_format *device,
                                bool is_whole_device)
{
    stored_calibrations *list = stored_list(control);
    const bool is_anonymous = device_name_means_default(device->device.name);
    if (is_anonymous || calibration_is_known(&control->list, input_source_key(device)))
        return;

    stored_calibration *unknown = stored_calibration_find(list, &device->device, UNKNOWN_CHANNEL);
    const bool is_mono = device->channels == 1 && is_whole_device;
    if (unknown && is_mono && !stored_calibration_find(list, &device->device, 1)) {
        unknown->channel = 1;
        control->saved->has_changes = true;
    }
    for (uint32_t channel = 1; channel <= WF_MAX_CHANNELS; channel++) {
        const stored_calibration *c = stored_calibration_find(list, &device->device, channel);
        if (c)
            apply_stored(control, device, c);
    }
}

stored_calibration *calibration_control_unassigned(const calibration_control *control)
{
    const input_format *format = &control->input;
    if (!*format->device.id)
        return NULL;
    return stored_calibration_unassigned(stored_list(control), &format->device, format->is_monitor);
}

/* Returns where the channel's calibration is stored, or NULL if it is only for this run. */
static stored_calibration *storage_for(calibration_control *control, uint32_t channel)
{
    if (!control->is_device)
        return NULL;
    control->saved->has_changes = true;
    stored_calibration *found =
        stored_calibration_find(stored_list(control), &control->input.device, channel);
    return found ? found : stored_calibration_add(stored_list(control), &control->input.device, channel);
}

static label channel_name(const calibration_control *control, uint32_t channel)
{
    if (control->input.channels == 1)
        return label_of("%.70s", control->input.name);
    return label_of("channel %u of %.70s", channel, control->input.name);
}

static const char *lifetime(const stored_calibration *stored)
{
    return stored ? "" : ", for this run";
}

static void adopt_unassigned(calibration_control *control, uint32_t channel)
{
    stored_calibration *c = calibration_control_unassigned(control);
    if (!c)
        return;
    stored_calibration *replaced = storage_for(control, channel);
    if (replaced && replaced != c)
        *replaced = (stored_calibration){0};
    c->input = control->input.device;
    c->channel = channel;
    notices_post(control->notices, SEVERITY_GOOD, "The calibration now belongs to %s.",
                 channel_name(control, channel).text);
    apply_stored(control, &control->input, c);
}

static void set_response(calibration_control *control, uint32_t channel, const char *file)
{
    error_text error;
    if (!calibration_set_response(&control->list, input_source_key(&control->input), channel, file, &error)) {
        notices_post(control->notices, SEVERITY_ALARM, "%s", error.text);
        return;
    }
    stored_calibration *stored = storage_for(control, channel);
    if (stored)
        stored->file = canonical(file);
    notices_post(control->notices, SEVERITY_GOOD, "%s now calibrates %s%s.", base_name(file),
                 channel_name(control, channel).text, lifetime(stored));
}

void calibration_control_assign(calibration_control *control, uint32_t channel)
{
    if (*control->offered.text)
        set_response(control, channel, control->offered.text);
    else
        adopt_unassigned(control, channel);
}

bool calibration_control_has_input(const calibration_control *control)
{
    if (!*control->input.name)
        notices_post(control->notices, SEVERITY_CAUTION,
                     "There is no input to calibrate. Press D to choose one.");
    return *control->input.name;
}

void calibration_control_offer(calibration_control *control, const char *file, uint32_t channel)
{
    if (!calibration_control_has_input(control))
        return;
    control->offered = path_of("%s", file ? file : "");
    if (control->input.channels == 1)
        channel = 1;
    if (channel > 0) {
        calibration_control_assign(control, channel);
        return;
    }
    control->needs_channel = true;
    notices_dismiss(control->notices);
}

void calibration_control_forget(calibration_control *control, uint32_t channel)
{
    stored_calibration *stored = storage_for(control, channel);
    if (stored)
        *stored = (stored_calibration){0};
    notices_post(control->notices, SEVERITY_PLAIN, "The calibration of %s is forgotten.",
                 channel_name(control, channel).text);
    apply_stored(control, &control->input, &(stored_calibration){.channel = channel});
}

void calibration_control_set_level(calibration_control *control, uint32_t channel, const wf_tone *heard,
                                   double calibrator_db)
{
    const uint64_t key = input_source_key(&control->input);
    const wf_mix alone = {.kind = WF_MIX_CHANNEL, .channel = channel - 1};
    lane_calibrations now;
    calibration_of_lanes(&control->list, key, alone, control->input.channels, &now);
    const double offset_db = calibrator_db - heard->db + wf_curve_at(&now.corrections[0].response, heard->hz);

    error_text error;
    if (!calibration_set_offset(&control->list, key, channel, offset_db, &error)) {
        notices_post(control->notices, SEVERITY_ALARM, "%s", error.text);
        return;
    }
    stored_calibration *stored = storage_for(control, channel);
    if (stored)
        stored->spl_offset = label_of("%.3f", offset_db);
    notices_post(control->notices, SEVERITY_GOOD,
                 "0 dBFS is now %.1f dB SPL on %s%s. Calibrate again if you change its gain.", offset_db,
                 channel_name(control, channel).text, lifetime(stored));
}
