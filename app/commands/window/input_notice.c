/* What the window says about its input. */
#include "devices/capture_format.h"
#include "session.h"

enum { MOST_NAMED = 3 };

void announce_device(session *s)
{
    const input_format *format = &s->intake.format;
    const bool is_calibrated = calibration_is_known(&s->calibrations, input_source_key(format));
    const stored_calibration *unassigned = is_calibrated ? NULL : adoptable_calibration(s);
    error_text text;
    if (s->intake.input.wants_ultrasound && capture_format_lacks_ultrasound(format, &text))
        flash(s, TONE_CAUTION, "%s", text.text);
    else if (unassigned && !device_name_means_default(unassigned->input.name) && !format->is_monitor)
        flash(s, TONE_CAUTION,
              "This input's stored calibration names no channel, so it is not applied. Press D and choose it "
              "to say which.");
    else if (unassigned)
        flash(s, TONE_CAUTION,
              "A calibration is stored for \"%s\", which may have been another input, so it is not "
              "applied. If it is this one's, press D and choose it.",
              unassigned->input.name);
    else if (capture_format_remark(format, &text))
        flash(s, TONE_GOOD, "%s", text.text);
}

error_text other_microphones(const session *s)
{
    error_text names = {0};
    uint32_t count = 0;
    for (const sound_device *device = s->devices.at; device < s->devices.at + s->devices.count; device++) {
        const bool is_microphone = device_serves(device, SOUND_INPUT) && device->kind != DEVICE_MONITOR &&
                                   (device->kind == DEVICE_ON_SERVER || !s->devices.server.answers) &&
                                   !device_is_stock_alias(device) &&
                                   !device_name_means_default(device->identity.name);
        if (!is_microphone || device_has_same_id(&device->identity, &s->intake.format.device) ||
            count == MOST_NAMED)
            continue;
        error_set(&names, "%s%s\"%s\"", names.text, count > 0 ? " or " : "", device->identity.name);
        count++;
    }
    error_set(&names, count > 0 ? " Press D to choose %s instead." : " Press D for the input list.%s",
              names.text);
    return names;
}

label format_status(const input_format *format)
{
    label text = label_of("%s, %u ch", hz_label(format->rate).text, format->channels);
    if (format->resampled_band_hz > 0)
        text = label_of("%s, resampled: real up to %s", text.text, hz_label(format->resampled_band_hz).text);
    return text;
}
