/* What the window says about its state. */
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "options/derive.h"
#include "session.h"

#define SILENCE_S 3.0
#define CLIPPING_S 1.5

static void say(session *s, tone t, const char *before, const char *sentence, const char *after)
{
    const size_t length = strlen(sentence);
    const char *stop = length > 0 && sentence[length - 1] != '.' ? "." : "";
    snprintf(s->scene.notice, sizeof s->scene.notice, "%.100s%.300s%s%.100s", before, sentence, stop, after);
    *s->scene.notice = (char)toupper((unsigned char)*s->scene.notice);
    s->scene.notice_tone = t;
}

/* Only the most pressing thing is said. */
static void write_notice(session *s, double now)
{
    const intake_news *in = &s->intake;
    const input_spec *wished = &s->wishes.input;
    const bool listening = in->state == INPUT_RUNNING && wished->kind == INPUT_DEVICE;
    problem text = {0};
    if (now < s->flash_until_s) {
        say(s, TONE_GOOD, "", s->flash.text, "");
    } else if (*in->recorder.trouble.text) {
        say(s, TONE_ALARM, "", in->recorder.trouble.text, "");
    } else if (in->state == INPUT_FAILED) {
        say(s, TONE_ALARM, "", in->trouble.text, " Press D for the input list.");
    } else if (*s->analysis_trouble.text) {
        say(s, TONE_ALARM, "", s->analysis_trouble.text, "");
    } else if (*s->demo_reason.text) {
        describe(&text, "%.*s", (int)strcspn(s->demo_reason.text, ";"), s->demo_reason.text);
        say(s, TONE_CAUTION, "", text.text,
            " This is a demo signal. Connect a microphone, press D and refresh the list.");
    } else if (wished->kind == INPUT_NONE) {
        say(s, TONE_PLAIN, "", "Not listening. Press D to choose an input.", "");
    } else if (in->overflowed) {
        say(s, TONE_CAUTION, "This file is longer than the history, so only ",
            duration_label((double)in->capacity / in->format.rate).text,
            " is shown. Choose a part with --time, or raise --history.");
    } else if (*in->trouble.text) {
        say(s, TONE_CAUTION, "", in->trouble.text, "");
    } else if (in->state == INPUT_ENDED && in->end <= start_for(&s->settings, &in->format)) {
        nothing_to_show(&in->format, in->end, &text);
        say(s, TONE_ALARM, "", text.text, "");
    } else if (listening && now - s->clipped_s < CLIPPING_S) {
        say(s, TONE_ALARM, "", "The input is clipping. Turn its gain down.", "");
    } else if (listening && now - s->heard_s > SILENCE_S) {
        say(s, TONE_CAUTION, "", "The input is digitally silent. Unmute it, or press D to choose another.",
            "");
    } else {
        say(s, TONE_PLAIN, "", "", "");
    }
}

static status_field state_field(const session *s)
{
    const intake_news *in = &s->intake;
    const recorder_status *rec = &in->recorder;
    if (s->scene.recording && *rec->file)
        return (status_field){label_of("Recording %s to %.40s, %s free", clock_label(rec->seconds, 0).text,
                                       rec->file, bytes_label(rec->free_bytes).text),
                              TONE_ALARM};
    if (s->scene.paused)
        return (status_field){label_of(in->state == INPUT_RUNNING ? "Paused, still listening" : "Paused"),
                              TONE_GOOD};
    if (in->state == INPUT_ENDED && in->format.stream && !in->over)
        return (status_field){{"The input has ended"}, TONE_CAUTION};
    return (status_field){s->wishes.input.kind == INPUT_SIGNAL ? (label){"Test signal, not a microphone"}
                                                               : (label){""},
                          TONE_CAUTION};
}

void write_status(session *s, double now)
{
    static const char *const backends[WF_BACKEND_COUNT] = {"", "CUDA", "OpenCL", "CPU"};
    const intake_news *in = &s->intake;
    const double rate = in->format.rate;
    status_field fields[STATUS_FIELDS] = {state_field(s)};
    if (rate > 0) {
        const label held = clock_label(floor((double)(in->end - in->first) / rate), 0);
        fields[1].text = label_of("%s, %u ch%s", hz_label(rate).text, in->format.channels,
                                  in->format.resampled ? ", may be resampled" : "");
        fields[2].text = label_of("%s × %s", hz_label(rate / s->settings.fft).text,
                                  duration_label(s->settings.fft / rate).text);
        fields[3].text = label_of("%s: %.40s", backends[s->device.backend], s->device.name);
        fields[4] = (status_field){label_of("%lld dropped", (long long)in->totals.dropped),
                                   in->totals.dropped ? TONE_ALARM : TONE_PLAIN};
        fields[5].text = label_of("%s of history", held.text);
    }
    if (in->totals.unusable)
        fields[6] =
            (status_field){label_of(UNUSABLE_SAMPLES, (unsigned long long)in->totals.unusable), TONE_CAUTION};

    for (size_t i = 0; i < STATUS_FIELDS; i++) {
        s->repaint |= strcmp(fields[i].text.text, s->scene.status[i].text.text) != 0;
        s->scene.status[i] = fields[i];
    }
    write_notice(s, now);
}
