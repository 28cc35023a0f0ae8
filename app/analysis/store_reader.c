#include "store_reader.h"

#include <assert.h>

#include "clock.h"

/* Reading on is quicker than seeking over this many frames. */
enum { SHORT_LEAP = 1 << 17 };

store_reader store_reader_of(audio_store *store, int64_t capacity)
{
    assert(capacity > 0);
    return (store_reader){.store = audio_store_retain(store), .capacity = capacity};
}

static bool uses_store_memory(const store_reader *reader)
{
    return reader->store->buffer.history && !reader->insists_on_file;
}

bool store_reader_is_random_access(const store_reader *reader)
{
    return uses_store_memory(reader) && !reader->store->info.is_one_pass;
}

const gap_list *store_reader_gaps(const store_reader *reader)
{
    return uses_store_memory(reader) ? &reader->store->buffer.gaps : &reader->buffer.gaps;
}

static void open_input(store_reader *reader, int64_t from)
{
    const input_format *format = &reader->store->info.format;
    if (!reader->buffer.history &&
        !audio_buffer_open(&reader->buffer, format->channels, reader->capacity, &reader->error))
        return;
    input_spec spec = reader->store->source;
    spec.version = format->version;
    spec.from_s = (double)(from + spec.margin) / format->rate;
    spec.lead_s = 0;
    input_close(reader->input);
    reader->input = input_start(&spec);
    if (!reader->input)
        error_set(&reader->error, NO_MEMORY_TEXT);
}

static void go_to(store_reader *reader, int64_t from)
{
    if (reader->input && input_format_of(reader->input) && reader->store->info.format.seekable)
        input_seek(reader->input, from);
    else
        open_input(reader, from);
    reader->is_running = reader->has_ended = false;
    reader->asked = from;
}

static bool has_to_move(const store_reader *reader, int64_t from)
{
    if (!reader->is_running)
        return !reader->input || from < reader->asked;
    const wf_audio audio = wf_history_audio(reader->buffer.history);
    const bool is_far_ahead = from > audio.end + SHORT_LEAP && !reader->has_ended;
    return from < audio.first || (is_far_ahead && reader->store->info.format.seekable);
}

static bool holds_up_to(const store_reader *reader, int64_t to)
{
    return reader->is_running && wf_history_audio(reader->buffer.history).end >= to;
}

/* Reads on towards a frame, or waits a moment for the input if that has nothing yet and there is time. */
static void read_towards(store_reader *reader, int64_t to, double deadline)
{
    input *in = reader->input;
    const input_state state = input_state_of(in);
    if (state == INPUT_FAILED && (!input_format_of(in) || input_has_changed(in))) {
        error_set(&reader->error, "%s: %s", reader->store->info.format.name, input_error(in));
        return;
    }
    int64_t moved = 0;
    if (state != INPUT_OPENING) {
        if (!reader->is_running)
            audio_buffer_restart(&reader->buffer, input_format_of(in)->first);
        reader->is_running = true;
        reader->has_ended = state > INPUT_RUNNING;
        if (reader->has_ended)
            return;
        const int64_t wanted = MIN(to - wf_history_audio(reader->buffer.history).end, SHORT_LEAP);
        for (chunk c = input_take(in, wanted); c.frames > 0; c = input_take(in, wanted - moved)) {
            audio_buffer_append(&reader->buffer, c);
            input_release(in, c);
            moved += c.frames;
        }
    }
    if (moved == 0 && !holds_up_to(reader, to) && seconds_now() < deadline)
        input_wait(in);
}

static void set_held_frames(store_reader *reader, int64_t frames)
{
    reader->store->paged_frames += frames - reader->held_frames;
    reader->held_frames = frames;
}

wf_audio store_reader_fetch(store_reader *reader, int64_t from, int64_t to, double deadline)
{
    const audio_store *store = reader->store;
    if (uses_store_memory(reader)) {
        reader->has_ended = !store->info.is_growing;
        return wf_history_audio(store->buffer.history);
    }
    from = MAX(from, store->info.format.first);
    if (!has_error(&reader->error) && has_to_move(reader, from))
        go_to(reader, from);
    while (!has_error(&reader->error) && !reader->has_ended && !holds_up_to(reader, to)) {
        read_towards(reader, to, deadline);
        if (seconds_now() >= deadline)
            break;
    }
    if (!reader->is_running)
        return wf_audio_of(NULL, 0, store->info.format.channels);
    const wf_audio audio = wf_history_audio(reader->buffer.history);
    set_held_frames(reader, audio.end - audio.first);
    return audio;
}

chunk store_reader_take(store_reader *reader, int64_t from, int64_t most)
{
    if (!uses_store_memory(reader))
        most = MIN(most, reader->capacity);
    const wf_audio audio = store_reader_fetch(reader, from, from + most, 0);
    if (from >= audio.first && from < audio.end) {
        chunk c = {.frames = MIN(most, audio.end - from)};
        c.samples = wf_audio_run(&audio, from, &c.frames);
        return c;
    }
    const bool may_still_come = from >= audio.first && !reader->has_ended;
    if (has_error(&reader->error) || may_still_come)
        return (chunk){0};
    if (reader->store->info.format.stream)
        error_set(&reader->error, "the rest of it left the history too soon");
    else if (reader->input && input_state_of(reader->input) == INPUT_FAILED)
        error_set(&reader->error, "%s", input_error(reader->input));
    return (chunk){0};
}

void store_reader_close(store_reader *reader)
{
    if (reader->store)
        set_held_frames(reader, 0);
    input_close(reader->input);
    audio_buffer_close(&reader->buffer);
    audio_store_release(reader->store);
    *reader = (store_reader){0};
}

void store_reader_rest(store_reader *reader)
{
    const store_reader fresh = store_reader_of(reader->store, reader->capacity);
    store_reader_close(reader);
    *reader = fresh;
}
