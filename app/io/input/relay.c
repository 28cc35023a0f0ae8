#include "relay.h"

#include <stdlib.h>

#include "common.h"
#include "interrupt.h"
#include "thread_event.h"

#define PERIOD_S 0.05

struct relay {
    thread_handle thread;
    thread_event stop;
    ring queue;
    int64_t consumed_frames;

    /* The consumer relays too, so that audio reaches it without delay. The lock guards the rest, and the
     * queue's writing side. */
    mutex lock;
    ring *source;
    audio_tap tap;
    int64_t relayed_frames, end_frame;
};

static void relay_all(relay *r)
{
    mutex_lock(&r->lock);
    for (;;) {
        chunk c = ring_peek(r->source);
        c.frames = MIN(c.frames, r->end_frame - r->relayed_frames);
        if (c.frames <= 0)
            break;
        if (r->tap.write)
            r->tap.write(r->tap.context, c);
        ring_offer(&r->queue, c);
        ring_consume(r->source, c);
        r->relayed_frames += c.frames;
    }
    ring_flush(&r->queue);
    mutex_unlock(&r->lock);
}

/* `relayed_frames` does not change after this. */
static void stop_relaying(relay *r)
{
    mutex_lock(&r->lock);
    r->end_frame = r->relayed_frames;
    mutex_unlock(&r->lock);
}

/* An interrupt ends a recording at once, however long the consumer takes to notice it. */
static void *run(void *argument)
{
    relay *r = argument;
    while (!thread_event_wait(&r->stop, PERIOD_S)) {
        relay_all(r);
        if (interrupted())
            stop_relaying(r);
    }
    return NULL;
}

static void destroy(relay *r)
{
    ring_free(&r->queue);
    thread_event_destroy(&r->stop);
    mutex_destroy(&r->lock);
    free(r);
}

relay *relay_start(ring *source, int64_t frames, audio_tap tap)
{
    relay *r = malloc(sizeof *r);
    if (!r)
        return NULL;
    *r = (relay){.source = source, .tap = tap, .end_frame = frames};
    thread_event_init(&r->stop);
    mutex_init(&r->lock);
    bool ok = ring_init(&r->queue, source->channels, source->capacity);
    if (ok)
        ok = thread_start(&r->thread, run, r);
    if (!ok) {
        destroy(r);
        return NULL;
    }
    return r;
}

void relay_set_tap(relay *r, audio_tap tap)
{
    mutex_lock(&r->lock);
    r->tap = tap;
    mutex_unlock(&r->lock);
}

chunk relay_peek(relay *r)
{
    if (ring_peek(&r->queue).frames == 0)
        relay_all(r);
    return ring_peek(&r->queue);
}

void relay_consume(relay *r, chunk c)
{
    ring_consume(&r->queue, c);
    r->consumed_frames += c.frames;
}

void relay_end_after(relay *r, int64_t frames)
{
    mutex_lock(&r->lock);
    r->end_frame = r->consumed_frames + MIN(r->end_frame - r->consumed_frames, frames);
    mutex_unlock(&r->lock);
}

int64_t relay_end_now(relay *r)
{
    stop_relaying(r);
    return r->relayed_frames - r->consumed_frames;
}

void relay_close(relay *r)
{
    if (!r)
        return;
    thread_event_signal(&r->stop);
    thread_join(r->thread);
    destroy(r);
}
