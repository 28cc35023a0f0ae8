#include "reader.h"

#include "clock.h"

/* Reading on is quicker than seeking for a leap of this many frames. */
enum { SHORT_LEAP = 1 << 17 };

reader reader_of(tape *t, int64_t capacity)
{
    return (reader){.tape = tape_use(t), .capacity = capacity};
}

static bool open_input(reader *r, int64_t from)
{
    const input_format *format = &r->tape->line.format;
    if (!r->store.history && !audio_buffer_open(&r->store, format->channels, r->capacity, &r->error))
        return false;
    input_spec spec = r->tape->source;
    spec.version = format->version;
    spec.from_s = (double)(from + spec.margin) / format->rate;
    spec.lead_s = 0;
    input_close(r->input);
    r->input = input_start(&spec);
    return r->input || NO_MEMORY(&r->error);
}

static void go_to(reader *r, int64_t from)
{
    if (r->input && input_format_of(r->input) && r->tape->line.format.seekable)
        input_seek(r->input, from);
    else
        open_input(r, from);
    r->running = r->ended = false;
    r->asked = from;
}

static bool has_to_move(const reader *r, int64_t from)
{
    if (!r->running)
        return !r->input || from < r->asked;
    const wf_audio audio = wf_history_audio(r->store.history);
    return from < audio.first ||
           (from > audio.end + SHORT_LEAP && r->tape->line.format.seekable && !r->ended);
}

/* False if it has to wait. */
static bool pull(reader *r, int64_t to)
{
    input *in = r->input;
    const input_state state = input_state_of(in);
    if (state == INPUT_FAILED && (!input_format_of(in) || input_has_changed(in)))
        return !FAILED(&r->error, "%s: %s", r->tape->line.format.name, input_error(in));
    if (state == INPUT_OPENING)
        return false;
    if (!r->running)
        audio_buffer_restart(&r->store, input_format_of(in)->first);
    r->running = true;
    r->ended = state > INPUT_RUNNING;
    return r->ended || input_feed_pull(&(input_feed){.input = in, .store = &r->store},
                                       MIN(to - wf_history_audio(r->store.history).end, SHORT_LEAP)) > 0;
}

static bool uses_tape_store(const reader *r)
{
    return r->tape->store.history && !r->from_file;
}

const gap_list *reader_gaps(const reader *r)
{
    return uses_tape_store(r) ? &r->tape->store.gaps : &r->store.gaps;
}

wf_audio reader_fetch(reader *r, int64_t from, int64_t to, double deadline)
{
    const tape *t = r->tape;
    if (uses_tape_store(r)) {
        r->ended = !t->line.growing;
        return wf_history_audio(t->store.history);
    }
    from = MAX(from, t->line.format.first);
    if (!*r->error.text && has_to_move(r, from))
        go_to(r, from);
    while (!*r->error.text && !r->ended && !(r->running && wf_history_audio(r->store.history).end >= to)) {
        const bool moved = pull(r, to);
        if (seconds_now() >= deadline)
            break;
        if (!moved)
            input_wait(r->input);
    }
    return r->running ? wf_history_audio(r->store.history) : wf_audio_of(NULL, 0, t->line.format.channels);
}

chunk reader_take(reader *r, int64_t from, int64_t most)
{
    most = MIN(most, r->capacity);
    const wf_audio audio = reader_fetch(r, from, from + most, 0);
    if (from >= audio.first && from < audio.end) {
        chunk c = {.frames = MIN(most, audio.end - from)};
        c.samples = wf_audio_run(&audio, from, &c.frames);
        return c;
    }
    if (*r->error.text || !(from < audio.first || r->ended))
        return (chunk){0};
    if (r->tape->line.format.stream)
        error_set(&r->error, "the rest of it left the history too soon");
    else if (r->input && input_state_of(r->input) == INPUT_FAILED)
        error_set(&r->error, "%s", input_error(r->input));
    return (chunk){0};
}

void reader_close(reader *r)
{
    input_close(r->input);
    audio_buffer_close(&r->store);
    tape_release(r->tape);
    *r = (reader){0};
}
