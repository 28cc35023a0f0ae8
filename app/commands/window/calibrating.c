/* Calibrating a channel in the window. The calibrations of devices are stored. */
#include <math.h>
#include <stdlib.h>

#include "session.h"

#define LOWEST_HZ 200.0 /* calibrators give 250 or 1000 Hz; hum must not pass for one */
#define HIGHEST_HZ 1250.0
#define CLEANEST_THD_N 0.3 /* a calibrator that is properly on gives less */

static void apply_stored(session *s, const input_format *format, const stored_calibration *c)
{
    const uint64_t key = input_source_key(format);
    const double offset_db = *c->spl_offset.text ? strtod(c->spl_offset.text, NULL) : (double)NAN;
    const char *file = *c->file.text ? c->file.text : NULL;
    error_text error;
    if (!calibration_set_response(&s->calibrations, key, c->channel, file, &error) ||
        !calibration_set_offset(&s->calibrations, key, c->channel, offset_db, &error))
        flash(s, TONE_CAUTION, "Channel %u is not calibrated: %s", c->channel, error.text);
    s->stale = true;
}

void recall_calibrations(session *s, const input_format *format)
{
    stored_calibrations *list = &s->preferences.calibrations;
    const bool is_anonymous = device_name_means_default(format->device.name);
    if (is_anonymous || calibration_is_known(&s->calibrations, input_source_key(format)))
        return;
    const bool is_mono_device = format->channels == 1 && s->wishes.input.channels == 0;
    stored_calibration *unknown = stored_calibration_find(list, &format->device, UNKNOWN_CHANNEL);
    if (unknown && is_mono_device && !stored_calibration_find(list, &format->device, 1)) {
        unknown->channel = 1;
        s->preferences_changed = true;
    }
    for (uint32_t channel = 1; channel <= WF_MAX_CHANNELS; channel++) {
        const stored_calibration *c = stored_calibration_find(list, &format->device, channel);
        if (c)
            apply_stored(s, format, c);
    }
}

stored_calibration *adoptable_calibration(session *s)
{
    const input_format *format = &s->intake.format;
    if (!*format->device.id)
        return NULL;
    return stored_calibration_unassigned(&s->preferences.calibrations, &format->device, format->is_monitor);
}

/* Returns where the channel's calibration is stored, or NULL if it is only for this run. */
static stored_calibration *storage_for(session *s, uint32_t channel)
{
    if (s->intake.input.kind != INPUT_DEVICE)
        return NULL;
    stored_calibrations *list = &s->preferences.calibrations;
    stored_calibration *c = stored_calibration_find(list, &s->intake.format.device, channel);
    s->preferences_changed = true;
    return c ? c : stored_calibration_add(list, &s->intake.format.device, channel);
}

static label channel_name(const session *s, uint32_t channel)
{
    const input_format *format = &s->intake.format;
    if (format->channels == 1)
        return label_of("%.70s", format->name);
    return label_of("channel %u of %.70s", channel, format->name);
}

static void adopt_calibration(session *s, uint32_t channel)
{
    stored_calibration *c = adoptable_calibration(s);
    if (!c)
        return;
    stored_calibration *replaced = storage_for(s, channel);
    if (replaced && replaced != c)
        *replaced = (stored_calibration){0};
    c->input = s->intake.format.device;
    c->channel = channel;
    flash(s, TONE_GOOD, "The calibration now belongs to %s.", channel_name(s, channel).text);
    apply_stored(s, &s->intake.format, c);
}

static void calibrate_response(session *s, uint32_t channel, const char *file)
{
    error_text error;
    if (!calibration_set_response(&s->calibrations, input_source_key(&s->intake.format), channel, file,
                                  &error)) {
        flash(s, TONE_ALARM, "%s", error.text);
        return;
    }
    stored_calibration *c = storage_for(s, channel);
    if (c)
        c->file = canonical(file);
    flash(s, TONE_GOOD, "%s now calibrates %s%s.", base_name(file), channel_name(s, channel).text,
          c ? "" : " for this run");
}

void calibrate_channel(session *s, uint32_t channel)
{
    if (*s->dropped_calibration.text)
        calibrate_response(s, channel, s->dropped_calibration.text);
    else
        adopt_calibration(s, channel);
    s->stale = true;
}

/* The channel that a lane of the meters shows, or zero if that is mid or side. */
static uint32_t channel_of_lane(const session *s, uint32_t lane)
{
    const wf_mix mix = s->settings.mix;
    if (mix.kind == WF_MIX_CHANNEL)
        return mix.channel + 1;
    return wf_mix_keeps_channels(mix) ? lane + 1 : 0;
}

void offer_calibration(session *s, const char *file)
{
    s->dropped_calibration = path_of("%s", file ? file : "");
    if (!*s->intake.format.name)
        flash(s, TONE_ALARM, "There is no input to calibrate. Press D to choose one.");
    else if (s->intake.format.channels == 1 || (file && s->settings.mix.kind == WF_MIX_CHANNEL))
        calibrate_channel(s, channel_of_lane(s, 0));
    else
        ask_for_channel(s);
}

static void forget(session *s, uint32_t channel)
{
    stored_calibration *c = storage_for(s, channel);
    if (c)
        *c = (stored_calibration){0};
    flash(s, TONE_PLAIN, "The calibration of %s is forgotten.", channel_name(s, channel).text);
    apply_stored(s, &s->intake.format, &(stored_calibration){.channel = channel});
}

static bool hears_calibrator(const session *s)
{
    const readings *r = &s->scene.instruments.readings;
    const bool is_of_this_input = s->scene.instruments.live || s->intake.line.mark_count <= 1;
    return is_of_this_input && r->lanes > 0 && r->tone.thd_n < CLEANEST_THD_N && r->tone.db <= -0.1 &&
           r->tone.hz >= LOWEST_HZ && r->tone.hz <= HIGHEST_HZ;
}

static void calibrate_offset(session *s, uint32_t channel, uint32_t calibrator_db)
{
    const wf_tone *heard = &s->scene.instruments.readings.tone;
    const uint64_t key = input_source_key(&s->intake.format);
    const wf_mix alone = {.kind = WF_MIX_CHANNEL, .channel = channel - 1};
    lane_calibrations now;
    calibration_of_lanes(&s->calibrations, key, alone, s->intake.format.channels, &now);
    const double offset_db = calibrator_db - heard->db + wf_curve_at(&now.corrections[0].response, heard->hz);
    error_text error;
    if (!calibration_set_offset(&s->calibrations, key, channel, offset_db, &error)) {
        flash(s, TONE_ALARM, "%s", error.text);
        return;
    }
    stored_calibration *c = storage_for(s, channel);
    if (c)
        c->spl_offset = label_of("%.3f", offset_db);
    flash(s, TONE_GOOD, "0 dBFS is now %.1f dB SPL on %s%s. Calibrate again if you change its gain.",
          offset_db, channel_name(s, channel).text, c ? "" : ", for this run");
    s->stale = true;
}

void calibrate_level(session *s, uint32_t calibrator_db)
{
    const readings *r = &s->scene.instruments.readings;
    const uint32_t channel = channel_of_lane(s, calibrator_db > 0 ? r->loudest : r->featured);
    if (!*s->intake.format.name)
        flash(s, TONE_CAUTION, "There is no input to calibrate. Press D to choose one.");
    else if (channel == 0)
        flash(s, TONE_CAUTION, "A calibration belongs to one channel. Press C to choose it.");
    else if (calibrator_db == 0)
        forget(s, channel);
    else if (hears_calibrator(s))
        calibrate_offset(s, channel, calibrator_db);
    else
        flash(s, TONE_CAUTION,
              "There is no clean, steady tone. Put the calibrator on the microphone and wait a few seconds.");
}
