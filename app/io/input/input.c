#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "descriptor.h"
#include "devices/sound_stream.h"
#include "interrupt.h"
#include "source.h"
#include "text.h"

enum {
    URGENT_SECONDS = 4, /* that a device's reader may stall without loss; many channels get more */
    URGENT_WINDOWS = 4, /* A reader of long windows may stall for this many of them. */
    RING_SAMPLES = 1 << 21,
    READ_SAMPLES = 1 << 17,
};

const uint32_t common_rates[MAX_RATES] = {8000,   16000,  22050,  32000,  44100,  48000,  88200,  96000,
                                          176400, 192000, 250000, 256000, 300000, 384000, 500000, 768000};

struct input {
    source source;
    ring ring;
    thread_event news, finished;
    _Atomic input_state state; /* of the producer; its format and trouble are published with it */
    atomic_bool opened;
    atomic_uint owners;
    int64_t end;  /* The wanted part ends at this frame. */
    int64_t left; /* frames until the consumer's end */
    audio_tap tap;
    relay *relay; /* Once there is one, it is the ring's reader and calls the tap. */

    /* While these two differ, the consumer leaves everything else to the producer. */
    _Atomic uint32_t seeks_asked, seeks_done;
    _Atomic int64_t seek_frame;
};

bool set_format(source *s, int64_t rate, int64_t channels)
{
    if (channels < 1 || channels > WF_MAX_CHANNELS)
        return FAILED(&s->error, "it has %lld channels; the limit is 1 to %d", (long long)channels,
                      WF_MAX_CHANNELS);
    if (rate < 1 || rate > MAX_RATE)
        return FAILED(&s->error, "its rate is %lld Hz; the limit is 1 to %d", (long long)rate, MAX_RATE);
    s->format.rate = (uint32_t)rate;
    s->format.channels = (uint32_t)channels;
    return true;
}

static bool seek_source(input *in, int64_t frame)
{
    source *s = &in->source;
    const int64_t reached = s->ops->seek(s, MIN(frame, in->end - 1));
    s->format.first = MAX(reached, 0);
    in->left = in->end - s->format.first;
    return file_is_unchanged(s) && reached >= 0;
}

/* Skips to the wanted part where the source can, and works out where that ends. */
static bool select_part(input *in)
{
    source *s = &in->source;
    input_format *format = &s->format;
    in->end = INT64_MAX;
    if (s->spec.to_s > 0)
        in->end = llround(s->spec.to_s * format->rate) + s->spec.margin;
    if (s->spec.duration_s > 0)
        in->end = MIN(in->end, MAX(llround(s->spec.duration_s * format->rate), 1));
    in->left = in->end;

    const int64_t first = llround((s->spec.from_s - s->spec.lead_s) * format->rate) - s->spec.margin;
    if (first > 0 && first < in->end && format->seekable && !seek_source(in, first))
        return false;
    if (format->frames >= 0)
        format->frames = format->frames > format->first ? MIN(format->frames, in->end) - format->first : -1;
    return true;
}

static bool open_source(input *in)
{
    static bool (*const openers[])(source *) = {
        [INPUT_FILE] = open_file, [INPUT_DEVICE] = open_device, [INPUT_SIGNAL] = open_signal};
    source *s = &in->source;
    if (!openers[s->spec.kind](s) || !select_part(in))
        return false;
    const int64_t seconds = MAX(URGENT_SECONDS, s->format.channels / 4);
    const int64_t urgent_frames = MAX(seconds * s->format.rate, URGENT_WINDOWS * s->spec.window_frames);
    const int64_t capacity = s->format.urgent ? urgent_frames : RING_SAMPLES / s->format.channels;
    return ring_init(&in->ring, s->format.channels, capacity) || NO_MEMORY(&s->error);
}

static bool is_seeking(const input *in)
{
    return in->seeks_asked != in->seeks_done;
}

/* Waits until the ring can take any gap that the source has met. It is false if that no longer matters. */
static bool publish_gap(input *in)
{
    source *s = &in->source;
    ring_offer(&in->ring, (chunk){NULL, s->lost_frames});
    s->lost_frames = 0;
    while (!ring_flush(&in->ring)) {
        if (s->stopping || is_seeking(in))
            return false;
        thread_event_wait(&s->wake, 1);
    }
    return true;
}

static bool pump(input *in)
{
    source *s = &in->source;
    /* Reads start small, for a reader that wants only a glimpse. */
    for (int64_t most = READ_SAMPLES / 16; !s->stopping && !is_seeking(in);
         most = MIN(2 * most, READ_SAMPLES)) {
        int64_t frames;
        float *space = ring_space(&in->ring, &frames);
        if (frames == 0) {
            thread_event_wait(&s->wake, 1);
            continue;
        }
        frames = s->ops->read(s, space, MIN(frames, most / s->format.channels));
        if (!file_is_unchanged(s))
            return false;
        if (frames <= 0)
            return frames == 0;
        if (!publish_gap(in))
            break;
        ring_publish(&in->ring, frames);
        thread_event_signal(&in->news);
    }
    return true;
}

static void disown(input *in)
{
    if (--in->owners > 0)
        return;
    ring_free(&in->ring);
    thread_event_destroy(&in->source.wake);
    thread_event_destroy(&in->news);
    thread_event_destroy(&in->finished);
    free(in);
}

static void report_end(input *in, bool ok)
{
    in->state = ok ? INPUT_ENDED : INPUT_FAILED;
    thread_event_signal(&in->news);
}

/* A file stays open after its end, since its reader may go back. */
static void serve_seeks(input *in)
{
    source *s = &in->source;
    while (!s->stopping) {
        const uint32_t asked = in->seeks_asked;
        if (asked == in->seeks_done) {
            thread_event_wait(&s->wake, 1);
            continue;
        }
        ring_clear(&in->ring);
        *s->error.text = '\0';
        s->lost_frames = 0;
        const bool has_moved = seek_source(in, in->seek_frame);
        in->state = has_moved ? INPUT_RUNNING : INPUT_FAILED;
        in->seeks_done = asked;
        report_end(in, has_moved && pump(in));
    }
}

static void *produce(void *argument)
{
    input *in = argument;
    source *s = &in->source;
    bool ok = open_source(in);
    if (ok) {
        in->opened = true;
        in->state = INPUT_RUNNING;
        thread_event_signal(&in->news);
        ok = s->ops->capture ? s->ops->capture(s, &in->ring) : pump(in);
    }
    report_end(in, ok);
    if (in->opened && s->format.seekable)
        serve_seeks(in);
    if (s->ops)
        s->ops->close(s);
    if (s->fd >= 0)
        descriptor_close(s->fd);
    thread_event_signal(&in->finished);
    disown(in);
    return NULL;
}

input *input_start(const input_spec *spec)
{
    input *in = calloc(1, sizeof *in);
    if (!in)
        return NULL;
    in->source.spec = *spec;
    in->source.format.frames = -1;
    in->source.fd = -1;
    in->owners = 2;
    thread_event_init(&in->source.wake);
    thread_event_init(&in->news);
    thread_event_init(&in->finished);
    if (thread_start_detached(produce, in)) {
        return in;
    }
    in->owners = 1;
    disown(in);
    return NULL;
}

static bool is_cut_short(const input *in)
{
    return in->opened && in->left == 0;
}

static chunk peek(input *in)
{
    return in->relay ? relay_peek(in->relay) : ring_peek(&in->ring);
}

input_state input_state_of(input *in)
{
    if (is_seeking(in))
        return INPUT_OPENING;
    const input_state state = in->state;
    if (is_cut_short(in))
        return INPUT_ENDED;
    return state > INPUT_RUNNING && in->opened && peek(in).frames > 0 ? INPUT_RUNNING : state;
}

const input_format *input_format_of(input *in)
{
    return in->opened ? &in->source.format : NULL;
}

const char *input_error(input *in)
{
    /* What the producer met beyond the wanted part is of no concern. */
    return input_state_of(in) > INPUT_RUNNING && !is_cut_short(in) ? in->source.error.text : "";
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
            print_message("note: %s", wait.text);
            has_told = true;
        }
        input_wait(in);
    }
    return in->opened ||
           FAILED(error, "%s", in->state == INPUT_FAILED ? in->source.error.text : "interrupted");
}

void input_wait(input *in)
{
    thread_event_wait(&in->news, 0.01);
}

chunk input_take(input *in, int64_t most)
{
    chunk c = peek(in);
    c.frames = MIN(c.frames, MIN(most, in->left));
    return c;
}

void input_release(input *in, chunk c)
{
    in->left -= c.frames;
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
        in->relay = relay_start(&in->ring, in->left, tap);
}

void input_seek(input *in, int64_t frame)
{
    assert(in->opened);
    in->seek_frame = frame;
    in->seeks_asked++;
    thread_event_signal(&in->source.wake);
}

bool input_has_changed(input *in)
{
    return input_state_of(in) == INPUT_FAILED && in->source.has_changed;
}

void input_end_after(input *in, int64_t frames)
{
    in->left = MIN(in->left, frames);
    if (in->relay)
        relay_end_after(in->relay, frames);
}

void input_close(input *in)
{
    if (!in)
        return;
    relay_close(in->relay);
    in->source.stopping = true;
    thread_event_signal(&in->source.wake);
    thread_event_wait(&in->finished, 0.3);
    disown(in);
}
