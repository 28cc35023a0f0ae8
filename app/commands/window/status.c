/* What the window says about its state. */
#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "devices/sound_thread.h"
#include "engine.h"
#include "options/derive.h"
#include "session.h"

#define SILENCE_S 3.0
#define CLIPPING_S 1.5
#define OPENING_S 3.0
#define THINNING_S 2.0 /* that its notice stays */
#define FLASH_S 5.0
#define WARNING_S 30.0 /* before audio in view leaves the history */

void flash(session *s, tone t, const char *format, ...)
{
    if (t == TONE_PLAIN && s->flash_tone >= TONE_CAUTION && s->now < s->flash_until_s - FLASH_S)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s->flash.text, sizeof s->flash.text, format, arguments);
    va_end(arguments);
    s->flash_tone = t;
    s->flash_until_s = s->now + (t >= TONE_CAUTION ? 2 : 1) * FLASH_S;
}

static void say(session *s, tone t, const char *before, const char *sentence, const char *after)
{
    const size_t length = strlen(sentence);
    const char *stop = length > 0 && sentence[length - 1] != '.' ? "." : "";
    snprintf(s->scene.notice, sizeof s->scene.notice, "%.100s%.600s%s%.300s", before, sentence, stop, after);
    if (s->scene.notice[strcspn(s->scene.notice, ". ")] == ' ') /* or it starts with a file's name */
        *s->scene.notice = (char)toupper((unsigned char)*s->scene.notice);
    s->scene.notice_tone = t;
}

/* The seconds until the history lets go of the oldest audio in a paused view; negative if it has. */
static double time_left(const session *s)
{
    const timeline *line = &s->intake.line;
    const double oldest = fmax(view_end(s) - view_span(s), 0);
    if (!s->scene.paused || (!line->growing && oldest >= (double)line->first))
        return (double)INFINITY;
    return (oldest + (double)(line->capacity - line->end)) / line->format.rate;
}

/* True if there is any. */
static bool tell_trouble(session *s)
{
    const intake_news *in = &s->intake;
    if (in->lost)
        say(s, TONE_ALARM, "", in->absence.text, other_microphones(s).text);
    else if (in->state == INPUT_FAILED && *in->error.text)
        say(s, TONE_ALARM, "", in->error.text, " Press D for the input list.");
    else if (s->failure_shown && *s->output_failure.text)
        say(s, TONE_ALARM, "", s->output_failure.text, "");
    else if (*s->analysis_trouble.text)
        say(s, TONE_ALARM, "", s->analysis_trouble.text, "");
    else
        return false;
    return true;
}

bool is_thinning(const session *s)
{
    return s->thinned_s > 0 && s->now - s->thinned_s < THINNING_S;
}

/* Only the most pressing thing is said. */
static void write_notice(session *s)
{
    const intake_news *in = &s->intake;
    const bool listening = in->state == INPUT_RUNNING && in->input.kind == INPUT_DEVICE;
    const double left_s = time_left(s);
    error_text text = {0};
    if (s->now < s->flash_until_s) {
        say(s, s->flash_tone, "", s->flash.text, "");
    } else if (tell_trouble(s)) {
        return;
    } else if (in->waiting_for_card) {
        say(s, TONE_CAUTION, "", in->absence.text, "");
    } else if (in->state == INPUT_OPENING && in->input.kind == INPUT_DEVICE &&
               s->now - s->heard_s > OPENING_S) {
        say(s, TONE_CAUTION, "", SOUND_IS_STUCK, "");
    } else if (left_s < 0) {
        say(s, TONE_CAUTION, "",
            "Audio in view has left the full history. Its picture stays, and S saves that", "");
    } else if (left_s < WARNING_S) {
        error_set(&text, "The history is full in %.0f s, and then lets go of the audio in view",
                  ceil(left_s));
        say(s, TONE_CAUTION, "", text.text, " Ctrl+S saves it.");
    } else if (is_thinning(s)) {
        say(s, TONE_CAUTION, "", "This machine cannot keep up, so analysis skips frames. No audio is lost",
            s->scene.view == VIEW_METERS ? " Try one channel." : " Try a smaller FFT or one channel.");
    } else if (*s->demo_reason.text) {
        error_set(&text, "%.*s", (int)strcspn(s->demo_reason.text, ";"), s->demo_reason.text);
        say(s, TONE_CAUTION, "", text.text, " This is a demo signal. Press D to choose an input.");
    } else if (in->input.kind == INPUT_NONE && !in->line.serial) {
        say(s, TONE_PLAIN, "", "Not listening. Press D to choose an input, or drop a file here.", "");
    } else if (*in->error.text) {
        say(s, TONE_CAUTION, "", in->error.text, "");
    } else if (listening && s->now - s->clipped_s < CLIPPING_S) {
        say(s, TONE_ALARM, "", "The input is clipping. Turn its gain down.", "");
    } else if (listening && !s->scene.paused && s->now - s->heard_s > SILENCE_S) {
        say(s, TONE_CAUTION, "",
            in->format.is_monitor ? "Nothing is playing on this output. Press D to choose another."
                                  : "The input is digitally silent. Unmute it, or press D to choose another.",
            "");
    } else {
        say(s, TONE_PLAIN, "", "", "");
    }
}

static status_field state_field(const session *s)
{
    const intake_news *in = &s->intake;
    const recorder_status *rec = &in->recording.status;
    if (in->lost || (s->scene.recording && in->state == INPUT_FAILED))
        return (status_field){
            label_of(s->scene.recording ? "The recording waits for input" : "Waiting for the input"),
            TONE_ALARM};
    if (s->scene.recording && *rec->file)
        return (status_field){label_of("Recording %s to %.40s, %s free", clock_label(rec->seconds, 0).text,
                                       rec->file, bytes_label(rec->free_bytes).text),
                              TONE_ALARM};
    if (s->save.serial != s->wishes.save.part.serial)
        return (status_field){label_of("Saving, %.0f%%", 100 * s->save.share), TONE_GOOD};
    if (s->scene.selection.made)
        return (status_field){
            label_of("%s selected%s",
                     duration_label(s->scene.selection.to_s - s->scene.selection.from_s).text,
                     s->scene.paused && in->state == INPUT_RUNNING ? ", still listening" : ""),
            TONE_GOOD};
    if (in->state == INPUT_ENDED && s->scene.streaming && !in->over)
        return (status_field){
            label_of(in->input.kind == INPUT_NONE ? "Not listening" : "The input has ended"), TONE_CAUTION};

    if (s->scene.paused)
        return (status_field){label_of(in->state == INPUT_RUNNING ? "Paused, still listening" : "Paused"),
                              TONE_GOOD};
    return (status_field){in->input.kind == INPUT_SIGNAL ? (label){"Test signal, not a microphone"}
                                                         : (label){""},
                          TONE_CAUTION};
}

static status_field engine_field(const session *s)
{
    const char *cause = "";
    if (s->gpu_failed)
        cause = ", since the GPU failed";
    else if (s->gpu_skipped)
        cause = ", since a GPU does not start";
    return (status_field){label_of("%s: %.40s%s", backend_titles[s->device.backend], s->device.name, cause),
                          *cause ? TONE_CAUTION : TONE_PLAIN};
}

void write_status(session *s)
{
    const intake_news *in = &s->intake;
    const timeline *line = &in->line;
    const double rate = line->format.rate;
    const setting *generate = setting_named("generate");
    status_field fields[STATUS_FIELDS] = {state_field(s)};
    if (s->scene.generating)
        fields[1] = (status_field){label_of("Playing %s at %s dBFS; Esc stops",
                                            setting_label(generate, text_of(&s->settings, generate)).text,
                                            fixed(s->wishes.generator.signal.dbfs, 0).text),
                                   TONE_CAUTION};
    if (rate > 0) {
        const double held_s = (double)(timeline_end(line) - line->first) / rate;
        const bool slow = s->analysed < 1 && s->scene.view == VIEW_SPECTROGRAM &&
                          !*s->analysis_trouble.text && s->now - s->whole_s > 0.5 && !is_thinning(s);
        fields[2].text = format_status(&line->format);
        if (in->format.forces_graph_rate && in->state == INPUT_RUNNING && !in->lost)
            fields[3] = (status_field){label_of("PipeWire held at %s", hz_label(in->format.graph_rate).text),
                                       TONE_CAUTION};
        const setting *tilt = setting_named("tilt");
        if (s->scene.view == VIEW_SPECTROGRAM)
            fields[4].text = label_of(
                "%s%s%s%s", resolution_label(&s->wishes.view.spec).text,
                is_window_replaced(&s->wishes.view.spec) ? ", reassigned with Hann" : "",
                s->settings.tilt_db != 0 ? ", tilted " : "",
                s->settings.tilt_db != 0 ? setting_label(tilt, text_of(&s->settings, tilt)).text : "");
        fields[5] = slow ? (status_field){label_of("Analysing, %.0f%%", floor(100 * s->analysed)), TONE_GOOD}
                         : engine_field(s);
        if (line->format.stream)
            fields[6] = (status_field){label_of("%lld frames dropped", (long long)in->totals.dropped),
                                       in->totals.dropped ? TONE_ALARM : TONE_PLAIN};
        fields[7].text = line->format.stream ? label_of("%s of history", clock_label(floor(held_s), 0).text)
                                             : duration_label(held_s);
    }
    if (in->totals.unusable)
        fields[8] =
            (status_field){label_of(UNUSABLE_SAMPLES, (unsigned long long)in->totals.unusable), TONE_CAUTION};

    for (size_t i = 0; i < STATUS_FIELDS; i++) {
        s->status_changed |= strcmp(fields[i].text.text, s->scene.status[i].text.text) != 0;
        s->scene.status[i] = fields[i];
    }
    write_notice(s);
}
