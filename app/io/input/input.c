/* These are the consumer's functions. input_thread.c starts an input and produces its audio. */
#include "input.h"

#include <assert.h>

#include "devices/sound_stream.h"
#include "input_thread.h"
#include "interrupt.h"
#include "text.h"

#define WAIT_S 0.01
#define CLOSE_WAIT_S 0.3

static bool is_over(input_state state)
{
    return state == INPUT_ENDED || state == INPUT_FAILED;
}

static bool has_reached_wanted_end(const input *in)
{
    return in->opened && in->frames_left == 0;
}

static chunk peek(input *in)
{
    if (in->relay)
        return relay_peek(in->relay);
    return ring_peek(&in->ring);
}

input_state input_state_of(input *in)
{
    if (input_is_seeking(in))
        return INPUT_OPENING;
    const input_state state = in->state;
    if (has_reached_wanted_end(in))
        return INPUT_ENDED;
    if (!is_over(state) || !in->opened)
        return state;
    const chunk unread = peek(in);
    return unread.frames > 0 ? INPUT_RUNNING : state;
}

const input_format *input_format_of(input *in)
{
    return in->opened ? &in->source.format : NULL;
}

const char *input_error(input *in)
{
    if (!is_over(input_state_of(in)))
        return "";
    if (has_reached_wanted_end(in)) /* What the producer met beyond the wanted part is of no concern. */
        return in->has_early_warning ? in->early_warning.text : "";
    return in->source.error.text;
}

uint64_t input_source_key(const input_format *format)
{
    return text_hash(*format->device.id ? format->device.id : format->name);
}

bool input_is_lost(input *in, error_text *error)
{
    static const char *const remedies[] = {
        [DEVICE_LOST] = "it is taken up again as soon as it is back",
        [DEVICE_LOST_WITH_JACK] = RESTART_JACK,
        [DEVICE_LOST_CHANGED] = "it is back with a lower rate or fewer channels, so choose it again",
        [DEVICE_LOST_UNNAMED] = "it may now lead to another microphone, so choose an input again",
    };
    const device_presence presence = in->source.presence;
    if (presence == DEVICE_PRESENT)
        return false;
    error_set(error, "\"%s\" stopped delivering sound; %s", in->source.format.name, remedies[presence]);
    return true;
}

bool input_is_waiting_for_card(input *in, error_text *error)
{
    if (in->state != INPUT_OPENING || !in->source.is_waiting_for_card)
        return false;
    error_set(error, "another program is using the input; waiting a few seconds for it to let go");
    return true;
}

uint32_t input_take_reconnects(input *in)
{
    return atomic_exchange(&in->source.reconnects, 0);
}

bool input_await(input *in, error_text *error)
{
    bool has_told = false;
    while (in->state == INPUT_OPENING && !interrupted()) {
        error_text wait;
        if (!has_told && input_is_waiting_for_card(in, &wait)) {
            print_diagnostic("note: %s", wait.text);
            has_told = true;
        }
        input_wait(in);
    }
    if (in->opened)
        return true;
    if (in->state == INPUT_FAILED)
        return FAILED(error, "%s", in->source.error.text);
    return FAILED(error, "interrupted");
}

void input_wait(input *in)
{
    thread_event_wait(&in->progress, WAIT_S);
}

chunk input_take(input *in, int64_t most)
{
    chunk c = peek(in);
    c.frames = MIN(c.frames, MIN(most, in->frames_left));
    return c;
}

void input_release(input *in, chunk c)
{
    assert(c.frames >= 0 && c.frames <= in->frames_left);
    in->frames_left -= c.frames;
    if (in->relay) {
        relay_consume(in->relay, c);
        return;
    }
    if (in->tap.write)
        in->tap.write(in->tap.context, c);
    ring_consume(&in->ring, c);
    if (!in->source.format.urgent)
        thread_event_signal(&in->source.wake);
}

void input_set_tap(input *in, audio_tap tap)
{
    in->tap = tap;
    if (in->relay)
        relay_set_tap(in->relay, tap);
    else if (tap.write && in->source.format.urgent)
        in->relay = relay_start(&in->ring, in->frames_left, tap);
}

void input_seek(input *in, int64_t frame)
{
    assert(in->opened);
    in->seek_frame = frame;
    in->seeks_requested++;
    thread_event_signal(&in->source.wake);
}

bool input_has_changed(input *in)
{
    return input_state_of(in) == INPUT_FAILED && in->source.has_changed;
}

void input_end_after(input *in, int64_t frames)
{
    in->frames_left = MIN(in->frames_left, frames);
    if (in->relay)
        relay_end_after(in->relay, frames);
}

void input_end_at_tap(input *in)
{
    const int64_t tapped_frames = in->relay ? relay_end_now(in->relay) : 0;
    in->frames_left = MIN(in->frames_left, tapped_frames);
}

void input_close(input *in)
{
    if (!in)
        return;
    relay_close(in->relay);
    in->source.stopping = true;
    thread_event_signal(&in->source.wake);
    thread_event_wait(&in->finished, CLOSE_WAIT_S);
    input_unref(in);
}

const char *input_title(const input_spec *spec, const input_format *format)
{
    if (spec->kind == INPUT_FILE)
        return spec->path;
    return spec->kind == INPUT_SIGNAL ? signal_names[spec->signal.kind] : format->name;
}
