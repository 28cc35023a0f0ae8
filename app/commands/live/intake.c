#include "intake.h"

#include <math.h>

#include "clock.h"
#include "interrupt.h"
#include "options/derive.h"

#define SEAMLESS_S 0.5 /* between two inputs, for a recording to go on in the same file */

enum { PULL_SAMPLES = 1 << 18 };

intake intake_of(const settings *s, input *opened, const wishes *first)
{
    return (intake){
        .remaining_s = s->duration_s > 0 ? s->duration_s : (double)INFINITY,
        .shelf.history_s = s->history_s,
        .input_serial = opened ? first->input_serial : 0,
        .feed.input = opened,
        .news = {.serial = opened ? first->input_serial : 0, .input = first->input},
    };
}

/* `opened` is NULL if the input has yet to be started. The last one is closed first, since it may be the same
 * device. */
static void take_up(intake *in, const input_spec *spec, input *opened)
{
    intake_news *n = &in->news;
    input_close(in->feed.input);
    in->feed.input = opened || spec->kind == INPUT_NONE ? opened : input_start(spec);
    n->serial = in->input_serial;
    n->input = *spec;
    n->format = (input_format){0};
    n->lost = false;
    *n->error.text = '\0';
    n->state = spec->kind == INPUT_NONE                 ? INPUT_ENDED
               : in->feed.input || NO_MEMORY(&n->error) ? INPUT_OPENING
                                                        : INPUT_FAILED;
}

/* A file takes over only once it has opened, so that dropping the wrong one stops nothing. */
static void follow_wish(intake *in, const wishes *w)
{
    intake_news *n = &in->news;
    if (w->input_serial != in->input_serial) {
        in->input_serial = w->input_serial;
        input_close(in->candidate);
        in->candidate = w->input.kind == INPUT_FILE && n->serial ? input_start(&w->input) : NULL;
        if (!in->candidate)
            take_up(in, &w->input, NULL);
    }
    if (!in->candidate || input_state_of(in->candidate) == INPUT_OPENING)
        return;
    if (input_format_of(in->candidate)) {
        take_up(in, &w->input, in->candidate);
    } else {
        error_set(&n->refusal, "Not opened: %s: %s", base_name(w->input.path), input_error(in->candidate));
        n->serial = in->input_serial;
        n->refusals++;
        input_close(in->candidate);
    }
    in->candidate = NULL;
}

/* A stream in the same format goes on where the last one stopped. */
static bool begin(intake *in, const input_format *format)
{
    intake_news *n = &in->news;
    tape *current = in->shelf.current;
    const input_format *last = current ? &current->line.format : &(input_format){0};
    const bool continues =
        format->stream && last->stream && format->rate == last->rate && format->channels == last->channels;
    if (!continues || n->input.kind != in->last_kind || seconds_now() - in->pulled_s > SEAMLESS_S)
        logbook_turn(&in->logbook, in->feed.input);
    in->last_kind = n->input.kind;
    n->format = *format;
    input_spec source = n->input;
    if (isfinite(in->remaining_s)) {
        const int64_t frames = MAX(llround(in->remaining_s * format->rate) - format->first, 1);
        input_end_after(in->feed.input, frames);
        n->format.frames = MIN(format->frames, frames);
        source.duration_s = in->remaining_s;
    }
    if (continues)
        tape_mark(current, format);
    return continues || shelf_load(&in->shelf, &source, &n->format, &n->error);
}

static void clear(intake *in)
{
    intake_news *n = &in->news;
    shelf_clear(&in->shelf, false);
    if (n->state == INPUT_RUNNING && !in->shelf.current &&
        !shelf_load(&in->shelf, &n->input, &n->format, &n->error))
        n->state = INPUT_FAILED;
}

/* An input that can wait does so for a slow disk. */
static int64_t most_to_pull(const intake *in)
{
    const input_format *format = &in->news.format;
    const recorder *r = in->logbook.recorder;
    return MIN(PULL_SAMPLES / format->channels, r && !format->urgent ? recorder_room(r) : INT64_MAX);
}

static void pull(intake *in, wf_meter *meters, double deadline)
{
    const input_format *format = &in->news.format;
    tape *t = in->shelf.current;
    for (chunk c; (c = input_take(in->feed.input, most_to_pull(in))).frames > 0;) {
        const bool kept = tape_admit(t, c);
        in->feed.store = kept && t->store.history ? &t->store : NULL;
        in->feed.envelope = kept ? &t->envelope : NULL;
        in->feed.meters = meters;
        const int64_t frames = input_feed_pull(&in->feed, c.frames);
        tape_advance(t, kept ? frames : 0, true);
        in->remaining_s -= (double)frames / format->rate;
        if (!format->urgent && seconds_now() >= deadline)
            break;
    }
    in->pulled_s = seconds_now();
    in->news.lost = input_is_lost(in->feed.input, &in->news.absence);
    if (interrupted())
        input_end_after(in->feed.input, 0);
}

static void notice_end(intake *in)
{
    intake_news *n = &in->news;
    const input_state state = n->state <= INPUT_RUNNING ? input_state_of(in->feed.input) : INPUT_OPENING;
    if (state == INPUT_FAILED || (state == INPUT_ENDED && n->state == INPUT_RUNNING)) {
        n->state = state;
        error_set(&n->error, "%s", input_error(in->feed.input));
        const tape *t = in->shelf.current;
        if (state == INPUT_ENDED && !n->format.stream && t->line.end == t->line.first && !interrupted() &&
            !nothing_to_show(&n->format, t->arrived - n->format.first, &n->error))
            n->state = INPUT_FAILED;
        if (*n->error.text && n->input.kind == INPUT_FILE)
            error_set(&n->error, "%s: %s", n->format.name, n->error.text);
    }
    if (n->state > INPUT_RUNNING) { /* let go of the device, but keep what it gave */
        input_close(in->feed.input);
        in->feed.input = NULL;
    }
    if (in->shelf.current)
        tape_advance(in->shelf.current, 0, n->state == INPUT_RUNNING);
    n->over = interrupted() || (isfinite(in->remaining_s) && n->state > INPUT_RUNNING && n->format.rate);
}

progress intake_advance(intake *in, const wishes *w, wf_meter *meters, double deadline)
{
    intake_news *n = &in->news;
    const int64_t end = n->line.end;
    const input_state state = n->state;
    const bool lost = n->lost;
    follow_wish(in, w);
    const input_format *format = n->state == INPUT_OPENING ? input_format_of(in->feed.input) : NULL;
    n->waiting_for_card = n->state == INPUT_OPENING && input_is_waiting_for_card(in->feed.input, &n->absence);
    if (format)
        n->state = begin(in, format) ? INPUT_RUNNING : INPUT_FAILED;
    if (w->clear_serial != in->clear_serial)
        clear(in);
    in->clear_serial = w->clear_serial;
    logbook_tend(&in->logbook, w, in->feed.input, n->state, &n->format);
    if (n->state == INPUT_RUNNING)
        pull(in, meters, deadline);
    notice_end(in);
    shelf_trim(&in->shelf, DEFAULT_HISTORY_BYTES);

    n->totals = in->feed.totals;
    n->line = in->shelf.current ? in->shelf.current->line : (timeline){0};
    n->earlier_count = shelf_list(&in->shelf, n->earlier);
    n->recording = in->logbook.news;
    const bool loading = in->candidate || (n->state == INPUT_RUNNING && !n->format.stream);
    return (n->line.end != end || n->state != state || n->lost != lost || n->over ? PROGRESS_CHANGED : 0) |
           (loading ? PROGRESS_BUSY : 0);
}

void intake_stop(intake *in)
{
    logbook_close(&in->logbook, in->feed.input);
    input_close(in->candidate);
    input_close(in->feed.input);
    in->news.recording = in->logbook.news;
}
