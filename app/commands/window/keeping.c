/* What the window puts on the disk: recordings, excerpts, pictures and its preferences. Other threads do the
 * writing. */
#include <stdlib.h>
#include <string.h>

#include "curve_file.h"
#include "png_writer.h"
#include "session.h"

void start_recording(session *s, path name)
{
    s->wishes.recording = (recording){name, .split_s = s->settings.split_s};
    s->wishes.recording_serial++;
    s->scene.recording = *name.text;
    s->failure_shown &= !s->scene.recording;
}

void toggle_recording(session *s)
{
    if (s->scene.recording)
        start_recording(s, path_of("%s", ""));
    else if (s->intake.state != INPUT_RUNNING || !s->intake.format.stream)
        flash(s, TONE_PLAIN, "There is nothing to record. Press D to choose an input.");
    else
        start_recording(s, dated_name(s->settings.output_dir, ".wav"));
}

void save_audio(session *s, excerpt part)
{
    part.serial = s->wishes.save.part.serial + 1;
    if (s->save.serial != s->wishes.save.part.serial)
        flash(s, TONE_CAUTION, "The last audio is still being saved. Try again in a moment.");
    else if (!part.tape || part.from >= part.to)
        flash(s, TONE_PLAIN, "There is no audio to save.");
    else
        s->wishes.save = (save_wish){part, dated_name(s->settings.output_dir, ".wav")};
}

static void report_failure(session *s, const error_text *error)
{
    s->output_failure = *error;
    s->failure_shown = true;
    s->flash_until_s = 0;
}

void absorb_outputs(session *s, const news *n)
{
    const logbook_news *rec = &n->intake.recording;
    if (strcmp(rec->failure.text, s->intake.recording.failure.text) != 0)
        report_failure(s, &rec->failure);
    if (rec->serial == s->wishes.recording_serial) {
        if (s->intake.recording.active && !rec->active && *rec->status.file && !*rec->status.error.text)
            flash(s, TONE_GOOD, rec->status.recording.part > 1 ? "Saved %s and on to %s." : "Saved %s (%s).",
                  rec->status.recording.name.text,
                  rec->status.recording.part > 1 ? rec->status.file
                                                 : duration_label(rec->status.seconds).text);
        s->repaint |= s->scene.recording && !rec->active;
        s->scene.recording &= rec->active;
    }
    if (n->save.serial != s->save.serial) {
        s->failure_shown = false;
        if (*n->save.error.text)
            report_failure(s, &n->save.error);
        else
            flash(s, TONE_GOOD, "Saved %s (%s).", s->wishes.save.name.text,
                  duration_label(n->save.seconds).text);
    }
    s->save = n->save;
}

static bool saved(const path *name, error_text *message)
{
    error_set(message, "Saved %s.", name->text);
    return true;
}

typedef struct {
    path name;
    canvas canvas;
    colour pixels[];
} still;

static bool write_still(void *context, error_text *message)
{
    const still *picture = context;
    atomic_file file;
    return atomic_file_open(&file, picture->name.text, 0, message) &&
           atomic_file_close(&file, write_png(&file, &picture->canvas, NULL, message), message) &&
           saved(&picture->name, message);
}

static bool can_save(session *s)
{
    if (s->file_errand.is_started)
        flash(s, TONE_CAUTION, "The last file is still being saved. Try again in a moment.");
    return !s->file_errand.is_started;
}

typedef struct {
    path name;
    error_text about;
    label unit;
    wf_curve curve;
    float points[];
} trace_file;

static bool write_trace(void *context, error_text *message)
{
    const trace_file *trace = context;
    return save_curve(trace->name.text, &trace->curve, trace->unit.text, trace->about.text, message) &&
           saved(&trace->name, message);
}

void save_trace(session *s)
{
    const instruments *in = &s->scene.instruments;
    const wf_curve *c = chosen_trace(in);
    if (!can_save(s))
        return;
    trace_file *trace = malloc(sizeof *trace + 2 * c->count * sizeof(float));
    if (trace) {
        trace->name = dated_name(s->settings.output_dir, ".txt");
        error_set(&trace->about, "%s%s: %s", s->intake.line.format.name, chosen_trace_name(in).text,
                  in->about.text);
        trace->unit = in->unit;
        trace->curve = (wf_curve){c->count, memcpy(trace->points, c->hz, c->count * sizeof(float)),
                                  memcpy(trace->points + c->count, c->db, c->count * sizeof(float))};
    }
    async_job_start(&s->file_errand, write_trace, trace);
}

void save_picture(session *s)
{
    const box size = s->screen.painter.canvas.clip;
    if (!can_save(s))
        return;
    still *picture = malloc(sizeof *picture + sizeof(colour) * (size_t)size.w * (size_t)size.h);
    if (picture) {
        picture->name = dated_name(s->settings.output_dir, ".png");
        picture->canvas = (canvas){.pixels = picture->pixels, .stride = (size_t)size.w, .clip = size};
        screen_draw_still(&s->screen, &s->scene, &picture->canvas);
    }
    async_job_start(&s->file_errand, write_still, picture);
}

void remember(session *s, const char *name, const char *text)
{
    preferences_set(&s->preferences, name, text);
    s->preferences_changed = true;
}

typedef struct {
    preferences before, after;
} preferences_change;

static bool write_preferences(void *context, error_text *message)
{
    const preferences_change *changes = context;
    return preferences_save(&changes->before, &changes->after, message);
}

static void collect_preferences(session *s, bool wait)
{
    if (!async_job_collect(&s->preferences_errand, wait))
        return;
    if (s->preferences_errand.succeeded)
        s->saved_preferences = s->saving_preferences;
    else
        flash(s, TONE_CAUTION, "The settings will not be remembered: %s", s->preferences_errand.message.text);
}

void tend_errands(session *s, bool finishing)
{
    if (async_job_collect(&s->file_errand, finishing)) {
        s->failure_shown = false;
        if (s->file_errand.succeeded)
            flash(s, TONE_GOOD, "%s", s->file_errand.message.text);
        else
            report_failure(s, &s->file_errand.message);
    }
    collect_preferences(s, finishing);
    if (s->preferences_changed && !s->preferences_errand.is_started) {
        preferences_change *changes = malloc(sizeof *changes);
        if (changes) {
            changes->before = s->saved_preferences;
            changes->after = s->saving_preferences = s->preferences;
        }
        async_job_start(&s->preferences_errand, write_preferences, changes);
        s->preferences_changed = false;
        collect_preferences(s, finishing);
    }
}
