#include "session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "interrupt.h"
#include "meters.h"

#define FLASH_S 5.0

void flash(session *s, double now, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s->flash.text, sizeof s->flash.text, format, arguments);
    va_end(arguments);
    s->flash_until_s = now + FLASH_S;
}

static void clear_picture(session *s)
{
    waterfall_clear(&s->scene.waterfall);
    s->wishes.view.width = 0;
    for (size_t c = 0; c < WF_MAX_CHANNELS; c++)
        s->scene.meters[c] = SILENT_METER;
}

void switch_to(session *s, input_spec spec)
{
    spec.watched = true;
    s->wishes.input = spec;
    s->wishes.input_serial++;
    s->intake.state = INPUT_OPENING;
    s->intake.format = (input_format){0};
    *s->intake.trouble.text = *s->demo_reason.text = *s->analysis_trouble.text = '\0';
    s->may_use_demo = s->scene.paused = false;
    s->flash_until_s = 0;
    s->stale = true;
    clear_picture(s);
}

static void wish_recording(session *s, path name)
{
    s->wishes.recording = (recording){name, 0, s->settings.split_s};
    s->wishes.recording_serial++;
    s->scene.recording = *name.text;
}

void session_begin(session *s, const settings *chosen, const input_spec *launch_input)
{
    s->settings = *chosen;
    s->screen = NEW_SCREEN;
    s->launch_input = *launch_input;
    switch_to(s, *launch_input);
    s->may_use_demo = launch_input->kind == INPUT_DEVICE && !*launch_input->device;
    if (chosen->record)
        wish_recording(s, path_of("%s", chosen->record));
}

static void show_demo(session *s)
{
    const problem reason = s->intake.trouble;
    switch_to(s, (input_spec){.kind = INPUT_SIGNAL, .signal.kind = SIGNAL_DEMO});
    s->demo_reason = reason;
}

static void absorb_meters(session *s, const wf_meter *heard, double now)
{
    for (uint32_t c = 0; c < s->intake.format.channels && heard[c].samples; c++) {
        /* A file's meters stand still, at its loudest. */
        meter_advance(&s->scene.meters[c], &heard[c],
                      s->intake.format.stream ? (float)heard[c].samples / (float)s->intake.format.rate : 0);
        s->heard_s = heard[c].peak > 0 ? now : s->heard_s;
        s->clipped_s = heard[c].clipped ? now : s->clipped_s;
    }
}

void session_absorb(session *s, const news *n, double now)
{
    const intake_news *in = &n->intake;
    s->device = n->device;
    if (in->recording_serial == s->wishes.recording_serial) {
        if (s->intake.recording && !in->recording && *in->recorder.file && !*in->recorder.trouble.text)
            flash(s, now, "Saved %s/%s (%s).", folder_of(in->recorder.recording.name.text).text,
                  in->recorder.file, duration_label(in->recorder.seconds).text);
        s->scene.recording &= in->recording;
    }
    if (in->serial != s->wishes.input_serial)
        return;

    if (in->state != s->intake.state || in->format.rate != s->intake.format.rate) {
        s->stale = true;
        s->heard_s = now;
    }
    s->intake = *in;
    if (s->may_use_demo && in->state == INPUT_FAILED) {
        show_demo(s);
        return;
    }
    s->may_use_demo &= in->end == 0;
    absorb_meters(s, n->meters, now);
    const bool current = s->wishes.view.width && n->columns.serial == s->wishes.view.serial;
    if (current)
        absorb_columns(s, &n->columns);
    s->finished = in->over && (interrupted() || in->end == 0 || (current && n->columns.complete));
}

static void toggle_recording(session *s, double now)
{
    if (s->scene.recording) {
        wish_recording(s, path_of("%s", ""));
        return;
    }
    if (s->intake.state != INPUT_RUNNING) {
        flash(s, now, "There is nothing to record. Press D to choose an input.");
        return;
    }
    char date[32];
    const time_t moment = time(NULL);
    strftime(date, sizeof date, "%Y-%m-%d-%H%M%S", localtime_r(&moment, &(struct tm){0}));
    const path folder = canonical(s->settings.output_dir);
    path name = path_of("%s/wavefall-%s.wav", folder.text, date);
    for (uint32_t again = 2; access(name.text, F_OK) == 0; again++)
        name = path_of("%s/wavefall-%s+%u.wav", folder.text, date, again);
    wish_recording(s, name);
}

void session_request(session *s, ui_request request, double now)
{
    switch (request.kind) {
    case REQUEST_CHOOSE:
        choose(s, request.menu, request.choice, now);
        break;
    case REQUEST_PAUSE:
        s->scene.paused = !s->scene.paused;
        s->paused_at = s->intake.end;
        break;
    case REQUEST_RECORD:
        toggle_recording(s, now);
        break;
    case REQUEST_CLEAR_CLIPS:
        for (size_t c = 0; c < WF_MAX_CHANNELS; c++)
            s->scene.meters[c].clipped = false;
        break;
    case REQUEST_NONE:
        return;
    }
    s->stale = true;
}

void session_update(session *s, double now)
{
    s->stale |= sound_devices(&s->devices);
    if (s->stale) {
        const settings *chosen = &s->settings;
        s->scene.channels = s->intake.format.channels;
        s->scene.streaming =
            s->intake.format.rate ? s->intake.format.stream : s->wishes.input.kind != INPUT_FILE;
        shades_set(&s->scene.shades, chosen->colormap, 256, chosen->range.low, chosen->range.high);
    }
    update_view(s, now);
    write_status(s, now);
    s->repaint |= s->stale;
    s->stale = false;
}

void session_end(session *s)
{
    waterfall_clear(&s->scene.waterfall);
    free(s->scene.newest);
    painter_close(&s->screen.painter);
}
