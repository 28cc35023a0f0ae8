#include "session.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "interrupt.h"
#include "meters.h"
#include "options/derive.h"
#include "options/presets.h"

#define RESTLESS_S 1.0 /* after a request, for which its results may take to come */

void switch_to(session *s, input_spec spec)
{
    spec.watched = true;
    spec.wants_ultrasound = s->settings.preset == PRESET_ULTRASOUND;
    s->wishes.input = spec;
    s->wishes.input_serial++;
    s->asked_s = s->now;
    s->may_use_demo = false;
    s->stale = true;
}

void open_dropped(session *s, const char *file)
{
    static const char *const texts[] = {".txt", ".csv", ".cal", ".frd", ".tsv"};
    error_text error;
    for (size_t i = 0; i < COUNT(texts); i++) {
        if (!has_extension(file, texts[i]))
            continue;
        if (s->scene.view == VIEW_METERS)
            offer_calibration(s, file);
        else if (s->scene.view != VIEW_SPECTRUM)
            flash(s, TONE_CAUTION,
                  "Drop a saved trace on the spectrum view, or a calibration file on the meters view.");
        else if (!load_trace(s, file, &error))
            flash(s, TONE_ALARM, "%s", error.text);
        return;
    }
    const settings plain = default_settings();
    switch_to(s, input_spec_for(&plain, file));
}

void session_begin(session *s, const settings *chosen, const input_spec *launch_input, double now)
{
    s->now = s->heard_s = now;
    s->settings = *chosen;
    s->screen = NEW_SCREEN;
    s->camera.freq = chosen->freq;
    s->scene.playhead_s = (double)NAN;
    switch_to(s, *launch_input);
    s->intake.input = s->wishes.input;
    s->may_use_demo = launch_input->kind == INPUT_DEVICE && !was_given(chosen, "device");
    wish_generator(s);
    if (chosen->record)
        start_recording(s, path_of("%s", chosen->record));
}

static void absorb_meters(session *s, const wf_meter *heard)
{
    const input_format *format = &s->intake.line.format;
    for (uint32_t c = 0; c < format->channels; c++) {
        if ((s->intake.state != INPUT_RUNNING || s->intake.lost) && format->stream && !s->intake.over)
            s->scene.meters[c] = SILENT_METER;
        if (!heard[c].samples)
            continue;
        if (format->stream) {
            meter_advance(&s->scene.meters[c], &heard[c], (float)heard[c].samples / (float)format->rate);
        } else { /* a file's meters stand for all of it */
            wf_meter_merge(&s->file_meters[c], &heard[c]);
            s->scene.meters[c] = SILENT_METER;
            meter_advance(&s->scene.meters[c], &s->file_meters[c], 0);
        }
        s->heard_s = heard[c].peak > 0 ? s->now : s->heard_s;
        s->clipped_s = heard[c].clipped ? s->now : s->clipped_s;
    }
}

static void begin_tape(session *s)
{
    waterfall_clear(&s->scene.waterfall);
    s->wishes.view.width = 0;
    *s->analysis_trouble.text = '\0';
    for (size_t c = 0; c < WF_MAX_CHANNELS; c++)
        s->scene.meters[c] = SILENT_METER;
    traces_free(&s->scene.instruments.traces);
    s->scene.instruments.readings.lanes = s->scene.instruments.scope.lanes = 0;
    memset(s->file_meters, 0, sizeof s->file_meters);
    s->reset_frame = s->spectrum_start = 0;
    forget_selection(s);
    reset_camera(s);
}

static void absorb_intake(session *s, const intake_news *in)
{
    const intake_news *last = &s->intake;
    const bool opened = in->format.rate && (!last->format.rate ||
                                            (in->serial != last->serial && in->refusals == last->refusals));
    const bool other_tape = in->line.serial != last->line.serial;
    if (in->refusals != last->refusals)
        flash(s, TONE_ALARM, "%s", in->refusal.text);
    if (opened || other_tape || in->state != last->state || in->lost != last->lost ||
        in->serial != last->serial || in->earlier_count != last->earlier_count) {
        s->stale = true;
        s->heard_s = s->now;
    }
    if ((in->lost && !last->lost) || (in->state == INPUT_FAILED && last->state != INPUT_FAILED &&
                                      !s->may_use_demo)) /* nothing is more pressing */
        s->flash_until_s = 0;
    if (opened && s->scene.paused) /* whoever chose an input wants to see it */
        move_camera(s, (ui_request){.action = ACT_SHOW_END});
    s->intake = *in;
    if (other_tape)
        begin_tape(s);
    if (in->input.kind != INPUT_SIGNAL && in->serial == s->wishes.input_serial)
        *s->demo_reason.text = '\0';
    const bool other = in->input.kind == INPUT_FILE
                           ? !in->format.stream
                           : in->input.kind == INPUT_SIGNAL && in->input.signal.kind != SIGNAL_DEMO;
    if (opened && in->input.kind == INPUT_DEVICE) {
        recall_calibrations(s, &in->format);
        announce_device(s);
    }
    if (opened && in->serial == s->chosen_serial)
        remember_input(s, &in->input, &in->format);
    if (opened && other)
        s->last_other = in->input;

    if (s->may_use_demo && in->state == INPUT_FAILED) {
        switch_to(s, (input_spec){.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO});
        s->demo_reason = in->error;
    }
    s->may_use_demo &= in->line.end == 0;
}

void session_absorb(session *s, const news *n, double now)
{
    const intake_news *in = &n->intake;
    s->now = now;
    if (*n->gpu_failure.text && !s->gpu_failed)
        flash(s, TONE_ALARM, GPU_FAILED, n->gpu_failure.text);
    s->gpu_failed = *n->gpu_failure.text;
    if (*n->skipped_gpus.text && !s->gpu_skipped)
        flash(s, TONE_CAUTION, "A GPU does not start, so it is not used. %s", n->skipped_gpus.text);
    s->gpu_skipped = *n->skipped_gpus.text;
    s->device = n->device;
    absorb_outputs(s, n);
    absorb_intake(s, in);
    absorb_meters(s, n->meters);
    if (n->has_overview)
        s->scene.overview = n->overview;
    if (s->wishes.view.width && n->columns.serial == s->wishes.view.serial)
        absorb_columns(s, &n->columns);
    absorb_survey(s, &n->survey);
    absorb_playback(s, &n->play);
    absorb_instruments(s, n);
}

void session_request(session *s, ui_request request, double now)
{
    s->now = s->asked_s = now;
    if (request.action == ACT_PAUSE && !s->scene.streaming)
        request.action = ACT_PLAY;
    request = steer_instruments(s, request);
    if (request.action == ACT_ESCAPE && s->scene.generating)
        change(s, setting_named("generate"), "off");
    switch (request.action) {
    case ACT_NONE:
    case ACT_HELP:
        return;
    case ACT_FULL_SCREEN:
        s->full_screen = !s->full_screen;
        break;
    case ACT_CHOOSE:
        choose(s, request.menu, request.choice);
        s->stale = true;
        break;
    case ACT_RECORD:
        toggle_recording(s);
        break;
    case ACT_RESET_METERS:
        for (size_t c = 0; c < WF_MAX_CHANNELS; c++)
            s->scene.meters[c].clipped = false;
        if (!s->frozen)
            s->reset_frame = s->intake.line.end;
        break;
    case ACT_VIEW:
    case ACT_FREEZE_TRACE:
    case ACT_SAVE_TRACE:
    case ACT_CLEAR_TRACES:
        handle_instruments(s, request);
        break;
    case ACT_CALIBRATE:
        calibrate_level(s, request.choice);
        break;
    case ACT_FIT_RANGE:
        fit_range(s);
        break;
    case ACT_SAVE_AUDIO:
        save_audio(s, selected_part(s));
        break;
    case ACT_SAVE_PICTURE:
        save_picture(s);
        break;
    case ACT_QUIT:
        s->finished = true;
        break;
    case ACT_POINT:
    case ACT_SELECT:
    case ACT_PLAY:
    case ACT_PLAY_SLOWLY:
    case ACT_ESCAPE:
        handle_selection(s, request);
        break;
    default:
        move_camera(s, request);
    }
    s->repaint = true;
    update_view(s); /* the next request must meet the view as it now is */
}

/* The last frame shows all of the audio. */
static bool has_shown_the_end(const session *s)
{
    const intake_news *in = &s->intake;
    const bool drawn = (s->scene.view == VIEW_SPECTROGRAM ? s->analysed == 1 : s->measured) ||
                       is_thinning(s) || *s->analysis_trouble.text;
    return in->over && (interrupted() || in->line.end == in->line.first || drawn);
}

void session_update(session *s, double now)
{
    s->now = now;
    if ((s->clearing || s->is_asking_for_channel) && s->screen.open != MENU_INPUT) {
        s->clearing = s->is_asking_for_channel = false;
        s->stale = true;
    }
    follow_devices(s);
    update_view(s);
    update_survey(s);
    update_instruments(s);
    tend_errands(s, false);
    write_status(s);
    const bool moving = s->intake.state <= INPUT_RUNNING || s->scene.playing || now - s->asked_s < RESTLESS_S;
    s->finished |= has_shown_the_end(s);
    s->wishes.resting = s->hidden || !moving;
}

void session_end(session *s)
{
    tend_errands(s, true);
    waterfall_clear(&s->scene.waterfall);
    free(s->scene.selection.average);
    traces_free(&s->scene.instruments.traces);
    handle_instruments(s, (ui_request){.action = ACT_CLEAR_TRACES});
    calibration_list_free(&s->calibrations);
    painter_close(&s->screen.painter);
}
