#include "intake.h"

#include <math.h>

#include "clock.h"
#include "interrupt.h"
#include "options/derive.h"

#define DEFAULT_HISTORY_S 600.0
#define DEFAULT_HISTORY_BYTES 512e6

enum { PULL_SAMPLES = 1 << 18 };

intake intake_of(const settings *s, input *opened, const wishes *first)
{
    return (intake){
        .history_s = s->history_s,
        .remaining_s = s->duration_s > 0 ? s->duration_s : (double)INFINITY,
        .feed.input = opened,
        .news.serial = opened ? first->input_serial : 0,
    };
}

static void note_recorder(intake *in, recorder_status status)
{
    in->news.recorder = status;
    if (*status.trouble.text)
        in->news.lost_recording = status.trouble;
}

static void collect_recorder(intake *in)
{
    if (in->retiring)
        note_recorder(in, recorder_close(in->retiring));
    in->retiring = NULL;
}

static void retire_recorder(intake *in)
{
    if (!in->feed.recorder)
        return;
    collect_recorder(in);
    recorder_stop(in->feed.recorder);
    in->wanted.part = MAX(recorder_status_of(in->feed.recorder).recording.part, 1);
    in->retiring = in->feed.recorder;
    in->feed.recorder = NULL;
}

/* A recording goes on in a new file when the input changes, and ends with the input. */
static void tend_recorder(intake *in, const wishes *w)
{
    if (w->recording_serial != in->news.recording_serial) {
        retire_recorder(in);
        in->news.recording_serial = w->recording_serial;
        in->wanted = w->recording;
    }
    if (in->retiring && recorder_status_of(in->retiring).finished)
        collect_recorder(in);
    if (in->feed.recorder)
        note_recorder(in, recorder_status_of(in->feed.recorder));
    if (in->news.state > INPUT_RUNNING || (in->feed.recorder && in->news.recorder.finished)) {
        retire_recorder(in);
        *in->wanted.name.text = '\0';
    }
    if (*in->wanted.name.text && !in->feed.recorder && in->news.state == INPUT_RUNNING) {
        in->feed.recorder = recorder_start(&in->wanted, &in->news.format);
        in->news.recorder = (recorder_status){0};
        if (!in->feed.recorder && !NO_MEMORY(&in->news.lost_recording))
            *in->wanted.name.text = '\0';
    }
    in->news.recording = *in->wanted.name.text || in->retiring;
}

static void close_input(intake *in)
{
    retire_recorder(in);
    input_close(in->feed.input);
    wf_history_destroy(in->feed.history);
    in->feed = (feed){.totals = in->feed.totals};
}

static void switch_input(intake *in, const wishes *w)
{
    intake_news *n = &in->news;
    close_input(in);
    n->serial = w->input_serial;
    n->format = (input_format){0};
    n->first = n->end = n->capacity = 0;
    n->overflowed = false;
    *n->trouble.text = '\0';
    n->state = w->input.kind == INPUT_NONE ? INPUT_ENDED : INPUT_OPENING;
    if (n->state == INPUT_OPENING && !(in->feed.input = input_start(&w->input)) && !NO_MEMORY(&n->trouble))
        n->state = INPUT_FAILED;
}

static bool make_history(intake *in, const input_format *format)
{
    intake_news *n = &in->news;
    const double frame_bytes = (double)format->channels * sizeof(float);
    const double frames = in->history_s > 0
                              ? in->history_s * format->rate
                              : fmin(DEFAULT_HISTORY_S * format->rate, DEFAULT_HISTORY_BYTES / frame_bytes);
    n->capacity = (int64_t)frames;
    if (!fits_in_memory(frames * frame_bytes, &n->trouble))
        return FAILED(&n->trouble, "--history is too long: %s", n->trouble.text);
    const wf_status status = wf_history_create(format->channels, n->capacity, &in->feed.history);
    if (status)
        return engine_failed(status, &n->trouble);
    n->format = *format;
    if (isfinite(in->remaining_s))
        input_end_after(in->feed.input, MAX(llround(in->remaining_s * format->rate), 1) - format->first);
    return true;
}

static void pull(intake *in, double deadline)
{
    intake_news *n = &in->news;
    const int64_t step = PULL_SAMPLES / n->format.channels;
    for (int64_t moved = step; moved == step && (n->format.urgent || seconds_now() < deadline);) {
        /* A file is shown whole, so it stops when the history is full. */
        const int64_t room = n->format.stream ? step : n->capacity - n->end;
        moved = feed_pull(&in->feed, MIN(step, room));
        n->end += moved;
        in->remaining_s -= (double)moved / n->format.rate;
        n->overflowed |= room == 0 && input_take(in->feed.input, 1).frames > 0;
    }
    n->first = MAX(n->end - n->capacity, 0);
    n->totals = in->feed.totals;
    if (n->overflowed || interrupted())
        input_end_after(in->feed.input, 0);
}

void intake_advance(intake *in, const wishes *w, wf_meter *meters, double deadline)
{
    intake_news *n = &in->news;
    if (w->input_serial != n->serial)
        switch_input(in, w);
    const input_format *format = n->state == INPUT_OPENING ? input_format_of(in->feed.input) : NULL;
    if (format)
        n->state = make_history(in, format) ? INPUT_RUNNING : INPUT_FAILED;
    tend_recorder(in, w);

    in->feed.meters = meters;
    if (n->state == INPUT_RUNNING)
        pull(in, deadline);
    const input_state state = n->state <= INPUT_RUNNING ? input_state_of(in->feed.input) : INPUT_OPENING;
    if (state == INPUT_FAILED || (state == INPUT_ENDED && n->state == INPUT_RUNNING)) {
        n->state = state;
        describe(&n->trouble, "%s", input_trouble(in->feed.input));
    }
    if (n->state == INPUT_FAILED) { /* let go of the device, but keep what it gave */
        input_close(in->feed.input);
        in->feed.input = NULL;
    }
    n->over = interrupted() || (isfinite(in->remaining_s) && n->state > INPUT_RUNNING && n->format.rate);
}

void intake_close(intake *in)
{
    close_input(in);
    collect_recorder(in);
}
