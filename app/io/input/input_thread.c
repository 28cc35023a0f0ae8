#include "input_thread.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "descriptor.h"

enum {
    URGENT_SECONDS = 4, /* A device's consumer may stall this long, or longer with many channels. */
    URGENT_WINDOWS = 4, /* A consumer of long FFT windows may stall for this many of them. */
    RING_SAMPLES = 1 << 21,
    READ_SAMPLES = 1 << 17,
};

static bool seek_source(input *in, int64_t frame)
{
    source *s = &in->source;
    const int64_t reached = s->ops->seek(s, MIN(frame, in->end_frame - 1));
    s->format.first = MAX(reached, 0);
    in->frames_left = in->end_frame - s->format.first;
    if (!file_is_unchanged(s))
        return false;
    return reached >= 0;
}

/* Skips to the wanted part where the source can, and works out where that ends. */
static bool select_part(input *in)
{
    source *s = &in->source;
    input_format *format = &s->format;
    in->end_frame = INT64_MAX;
    if (s->spec.to_s > 0)
        in->end_frame = llround(s->spec.to_s * format->rate) + s->spec.margin;
    if (s->spec.duration_s > 0)
        in->end_frame = MIN(in->end_frame, MAX(llround(s->spec.duration_s * format->rate), 1));
    in->frames_left = in->end_frame;

    const int64_t first = llround((s->spec.from_s - s->spec.lead_s) * format->rate) - s->spec.margin;
    if (first > 0 && first < in->end_frame && format->seekable) {
        if (!seek_source(in, first))
            return false;
    }
    if (format->frames > format->first)
        format->frames = MIN(format->frames, in->end_frame) - format->first;
    else
        format->frames = -1;
    return true;
}

static int64_t ring_capacity(const source *s)
{
    if (!s->format.urgent)
        return RING_SAMPLES / s->format.channels;
    const int64_t seconds = MAX(URGENT_SECONDS, s->format.channels / 4);
    return MAX(seconds * s->format.rate, URGENT_WINDOWS * s->spec.window_frames);
}

static bool open_source(input *in)
{
    static bool (*const openers[])(source *) = {
        [INPUT_FILE] = open_file, [INPUT_DEVICE] = open_device, [INPUT_SIGNAL] = open_signal};
    source *s = &in->source;
    assert(s->spec.kind != INPUT_NONE);
    if (!openers[s->spec.kind](s))
        return false;
    assert(s->ops && s->format.rate > 0 && s->format.channels > 0);
    if (!select_part(in))
        return false;
    if (!ring_init(&in->ring, s->format.channels, ring_capacity(s)))
        return NO_MEMORY(&s->error);
    return true;
}

/* Waits until the ring has taken any gap that the source has met. Returns false if a stop or a seek comes
 * first. */
static bool publish_gap(input *in)
{
    source *s = &in->source;
    ring_offer(&in->ring, (chunk){.frames = s->lost_frames});
    s->lost_frames = 0;
    while (!ring_flush(&in->ring)) {
        if (s->stopping || input_is_seeking(in))
            return false;
        thread_event_wait(&s->wake, 1);
    }
    return true;
}

/* A consumer that stops at the end of the wanted part cannot read the source's error, which may still change.
 */
static void keep_early_warning(input *in)
{
    if (in->has_early_warning || !has_error(&in->source.error))
        return;
    in->early_warning = in->source.error;
    in->has_early_warning = true;
}

/* Reads until the source ends, or until a stop or a seek. Returns false on failure. */
static bool fill_ring(input *in)
{
    source *s = &in->source;
    int64_t wanted_frames = in->end_frame - s->format.first;
    /* The first reads are small, so that a consumer that needs little audio gets it soon. */
    for (int64_t most = READ_SAMPLES / 16; !s->stopping && !input_is_seeking(in);
         most = MIN(2 * most, READ_SAMPLES)) {
        int64_t frames;
        float *space = ring_space(&in->ring, &frames);
        if (frames == 0) {
            thread_event_wait(&s->wake, 1);
            continue;
        }
        if (wanted_frames > 0)
            frames = MIN(frames, wanted_frames);
        frames = s->ops->read(s, space, MIN(frames, most / s->format.channels));
        if (!file_is_unchanged(s))
            return false;
        if (frames <= 0)
            return frames == 0;
        if (wanted_frames > 0)
            keep_early_warning(in);
        wanted_frames -= s->lost_frames + frames;
        if (!publish_gap(in))
            break;
        ring_publish(&in->ring, frames);
        thread_event_signal(&in->progress);
    }
    return true;
}

static void report_end(input *in, bool ok)
{
    in->state = ok ? INPUT_ENDED : INPUT_FAILED;
    thread_event_signal(&in->progress);
}

/* A file stays open after its end, since its consumer may seek back. */
static void serve_seeks(input *in)
{
    source *s = &in->source;
    while (!s->stopping) {
        const uint32_t requested = in->seeks_requested;
        if (requested == in->seeks_done) {
            thread_event_wait(&s->wake, 1);
            continue;
        }
        ring_clear(&in->ring);
        *s->error.text = '\0';
        s->lost_frames = 0;
        bool ok = seek_source(in, in->seek_frame);
        in->state = ok ? INPUT_RUNNING : INPUT_FAILED;
        in->seeks_done = requested;
        if (ok)
            ok = fill_ring(in);
        report_end(in, ok);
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
        thread_event_signal(&in->progress);
        if (s->ops->capture)
            ok = s->ops->capture(s, &in->ring);
        else
            ok = fill_ring(in);
    }
    report_end(in, ok);
    if (in->opened && s->format.seekable)
        serve_seeks(in);
    if (s->ops)
        s->ops->close(s);
    if (s->fd >= 0)
        descriptor_close(s->fd);
    thread_event_signal(&in->finished);
    input_unref(in);
    return NULL;
}

static void destroy(input *in)
{
    ring_free(&in->ring);
    thread_event_destroy(&in->source.wake);
    thread_event_destroy(&in->progress);
    thread_event_destroy(&in->finished);
    free(in);
}

input *input_start(const input_spec *spec)
{
    input *in = calloc(1, sizeof *in);
    if (!in)
        return NULL;
    in->source.spec = *spec;
    in->source.format.frames = -1;
    in->source.fd = -1;
    in->references = 2;
    thread_event_init(&in->source.wake);
    thread_event_init(&in->progress);
    thread_event_init(&in->finished);
    if (!thread_start_detached(produce, in)) {
        destroy(in);
        return NULL;
    }
    return in;
}

void input_unref(input *in)
{
    const unsigned before = atomic_fetch_sub(&in->references, 1);
    assert(before > 0);
    if (before == 1)
        destroy(in);
}
