#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "devices/sound_thread.h"
#include "input_menu.h"
#include "status_text.h"

#define SILENCE_S 3.0 /* An input that is silent for this long is worth a notice. */
#define OPENING_S 3.0 /* So is one that takes this long to open. */
#define CLIPPING_SHOWN_S 1.5
#define HISTORY_WARNING_S 30.0 /* The user is warned this long before audio in view leaves the history. */

/* Makes a sentence of a message, and adds a remedy. A message that starts with a file's name keeps its case.
 */
static notice notice_of(severity level_of_concern, const char *message, const char *remedy)
{
    notice n = {.severity = level_of_concern};
    const size_t length = strlen(message);
    const char *stop = length > 0 && message[length - 1] != '.' ? "." : "";
    snprintf(n.text, sizeof n.text, "%.700s%s%s%.300s", message, stop, *remedy ? " " : "", remedy);
    if (n.text[strcspn(n.text, ". ")] == ' ')
        *n.text = (char)toupper((unsigned char)*n.text);
    return n;
}

static notice failure_notice(const status_sources *sources)
{
    const input_report *in = &sources->input->report;
    const file_saver *saver = &sources->output->saver;
    if (in->is_lost)
        return notice_of(SEVERITY_ALARM, in->absence.text, other_microphones(sources->input).text);
    if (in->state == INPUT_FAILED && has_error(&in->error))
        return notice_of(SEVERITY_ALARM, in->error.text, "Press D for the input list.");
    if (saver->is_failure_shown)
        return notice_of(SEVERITY_ALARM, saver->failure.text, "");
    return notice_of(SEVERITY_ALARM, sources->health->error.text, "");
}

/* Returns the seconds until the history lets go of the oldest audio in a paused view. They are negative if it
 * has. */
static double seconds_of_history_left(const timeline *t)
{
    if (!t->is_paused)
        return (double)INFINITY;
    const double oldest = fmax(timeline_end(t) - timeline_span(t), 0);
    if (!t->store.is_growing && oldest >= (double)t->store.first)
        return (double)INFINITY;
    return (oldest + (double)(t->store.capacity - t->store.end)) / timeline_rate(t);
}

static notice warning_notice(const status_sources *sources)
{
    const input_report *in = &sources->input->report;
    const view_context *context = sources->focused->context;
    const double left_s = seconds_of_history_left(context->timeline);
    const bool is_opening_device = in->state == INPUT_OPENING && in->spec.kind == INPUT_DEVICE;
    if (in->is_waiting_for_card)
        return notice_of(SEVERITY_CAUTION, in->absence.text, "");
    if (is_opening_device && context->notices->now - sources->levels->heard_s > OPENING_S)
        return notice_of(SEVERITY_CAUTION, SOUND_IS_STUCK, "");
    if (left_s < 0)
        return notice_of(SEVERITY_CAUTION, "Audio in view has left the full history.",
                         "Its picture stays, and S saves that.");
    if (left_s < HISTORY_WARNING_S)
        return notice_of(
            SEVERITY_CAUTION,
            label_of("The history is full in %.0f s, and then lets go of the audio in view.", ceil(left_s))
                .text,
            "Ctrl+S saves it.");
    if (!sources->health->is_thinning)
        return (notice){0};
    const bool has_fft = view_type_uses(sources->focused->type, SETTING(fft));
    return notice_of(SEVERITY_CAUTION,
                     "This machine cannot keep up, so analysis skips frames. No audio is lost.",
                     has_fft ? "Try a smaller FFT or one channel." : "Try one channel.");
}

static notice input_notice(const status_sources *sources)
{
    const input_report *in = &sources->input->report;
    const view_context *context = sources->focused->context;
    const double now = context->notices->now;
    const char *demo_reason = sources->input->demo_reason.text;
    if (*demo_reason) {
        error_text cause;
        error_set(&cause, "%.*s", (int)strcspn(demo_reason, ";"), demo_reason);
        return notice_of(SEVERITY_CAUTION, cause.text, "This is a demo signal. Press D to choose an input.");
    }
    if (in->spec.kind == INPUT_NONE && in->store.id == 0)
        return notice_of(SEVERITY_PLAIN, "Not listening.",
                         "Press D to choose an input, or drop a file here.");
    if (has_error(&in->error) || in->state != INPUT_RUNNING || in->spec.kind != INPUT_DEVICE)
        return notice_of(SEVERITY_CAUTION, in->error.text, "");
    if (now - sources->levels->clipped_s < CLIPPING_SHOWN_S)
        return notice_of(SEVERITY_ALARM, "The input is clipping.", "Turn its gain down.");
    if (context->timeline->is_paused || now - sources->levels->heard_s <= SILENCE_S)
        return (notice){0};
    if (in->format.is_monitor)
        return notice_of(SEVERITY_CAUTION, "Nothing is playing on this output.",
                         "Press D to choose another.");
    return notice_of(SEVERITY_CAUTION, "The input is digitally silent.",
                     "Unmute it, or press D to choose another.");
}

notice most_pressing_notice(const status_sources *sources)
{
    const notice *passing = notices_current(sources->focused->context->notices);
    if (passing)
        return notice_of(passing->severity, passing->text, "");
    notice n = failure_notice(sources);
    if (!*n.text)
        n = warning_notice(sources);
    if (!*n.text)
        n = input_notice(sources);
    return n;
}
