/* Each counter only grows and has one writer, which releases it; the other side acquires it. */
#include "ring.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

#define LOAD(counter) atomic_load_explicit(&(counter), memory_order_acquire)
#define ADVANCE(counter, step) atomic_fetch_add_explicit(&(counter), step, memory_order_release)

bool ring_init(ring *r, uint32_t channels, int64_t capacity)
{
    *r = (ring){.samples = malloc((size_t)capacity * channels * sizeof(float)),
                .channels = channels,
                .capacity = capacity};
    return r->samples != NULL;
}

void ring_clear(ring *r)
{
    *r = (ring){.samples = r->samples, .channels = r->channels, .capacity = r->capacity};
}

void ring_free(ring *r)
{
    free(r->samples);
    r->samples = NULL;
}

int64_t ring_room(const ring *r)
{
    return r->capacity - (LOAD(r->written) - LOAD(r->read));
}

float *ring_space(ring *r, int64_t *frames)
{
    const int64_t position = LOAD(r->written) % r->capacity, room = ring_room(r);
    *frames = MIN(room, r->capacity - position);
    return r->samples + position * r->channels;
}

void ring_publish(ring *r, int64_t frames)
{
    assert(frames >= 0 && frames <= ring_room(r));
    ADVANCE(r->written, frames);
}

bool ring_flush(ring *r)
{
    const uint64_t next = LOAD(r->gaps_written);
    if (r->lost > 0 && next - LOAD(r->gaps_read) < RING_GAPS) {
        r->gaps[next % RING_GAPS].at = LOAD(r->written);
        r->gaps[next % RING_GAPS].frames = r->lost;
        r->lost = 0;
        ADVANCE(r->gaps_written, 1);
    }
    return r->lost == 0;
}

bool ring_hold(ring *r, chunk c)
{
    if (c.frames > ring_room(r) - r->held)
        return false;
    while (c.frames > 0) {
        const int64_t position = (LOAD(r->written) + r->held) % r->capacity;
        const int64_t run = MIN(r->capacity - position, c.frames);
        memcpy(r->samples + position * r->channels, c.samples, (size_t)run * r->channels * sizeof *c.samples);
        r->held += run;
        c = chunk_after(c, run, r->channels);
    }
    return true;
}

void ring_release_held(ring *r, int64_t kept_frames)
{
    const int64_t frames = r->held - kept_frames;
    if (frames <= 0)
        return;
    if (ring_flush(r)) {
        ring_publish(r, frames);
        r->held = kept_frames;
    } else { /* The gap before this audio cannot be published yet, so the audio becomes part of it. */
        r->lost += r->held;
        r->held = 0;
    }
}

bool ring_offer(ring *r, chunk c)
{
    assert(!c.samples || r->held == 0);
    if (!c.samples) {
        r->lost += c.frames;
        return true;
    }
    if (!ring_hold(r, c)) {
        r->lost += c.frames;
        return false;
    }
    ring_release_held(r, 0);
    return r->lost == 0;
}

chunk ring_peek(ring *r)
{
    /* A gap is published before the audio after it, so whoever has seen that audio will see the gap. */
    int64_t end = LOAD(r->written);
    const int64_t read = LOAD(r->read), position = read % r->capacity;
    const uint64_t gap = LOAD(r->gaps_read);
    if (gap != LOAD(r->gaps_written)) {
        end = r->gaps[gap % RING_GAPS].at;
        if (end == read)
            return (chunk){.frames = r->gaps[gap % RING_GAPS].frames};
    }
    return (chunk){.samples = r->samples + position * r->channels,
                   .frames = MIN(end - read, r->capacity - position)};
}

static void consume_gap(ring *r, int64_t frames)
{
    int64_t *left = &r->gaps[LOAD(r->gaps_read) % RING_GAPS].frames;
    assert(frames <= *left);
    *left -= frames;
    if (*left == 0)
        ADVANCE(r->gaps_read, 1);
}

void ring_consume(ring *r, chunk c)
{
    if (c.samples) {
        assert(c.frames <= LOAD(r->written) - LOAD(r->read));
        ADVANCE(r->read, c.frames);
    } else if (c.frames > 0) {
        consume_gap(r, c.frames);
    }
}
