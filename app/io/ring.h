/* A ring carries audio from one thread to one other, without locks. What does not fit is not queued, but the
 * reader is told exactly where frames were lost and how many, so that later audio keeps its time. */
#ifndef WF_IO_RING_H
#define WF_IO_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* A chunk holds interleaved frames. If `samples` is NULL, it is a gap of that many frames. */
typedef struct {
    const float *samples;
    int64_t frames;
} chunk;

/* Returns what follows the chunk's first `frames`. */
static inline chunk chunk_after(chunk c, int64_t frames, uint32_t channels)
{
    if (c.samples)
        c.samples += frames * channels;
    c.frames -= frames;
    return c;
}

enum { RING_GAPS = 64 };

typedef struct {
    float *samples;
    uint32_t channels;
    int64_t capacity;
    _Atomic int64_t written, read;

    struct {
        int64_t at, frames;
    } gaps[RING_GAPS];
    _Atomic uint64_t gaps_written, gaps_read;
    int64_t lost; /* The writer has lost these frames but not yet published them as a gap. */
    int64_t held; /* The writer has stored these frames but not yet shown them to the reader. */
} ring;

/* The capacity is in frames. Returns false without memory. */
bool ring_init(ring *r, uint32_t channels, int64_t capacity);
/* Empties the ring. The reader must not use it meanwhile. */
void ring_clear(ring *r);
void ring_free(ring *r);

/* The writer calls the following functions. None of them blocks, allocates or makes a system call. */

/* Queues all of a chunk, or else returns false and makes it a gap. */
bool ring_offer(ring *r, chunk c);
/* A gap is normally published with the audio after it, and this publishes one at once. It returns false if
 * the list of gaps is full, and then has to be called again. */
bool ring_flush(ring *r);
/* Returns how many more frames fit. */
int64_t ring_room(const ring *r);
/* Stores audio that the reader does not get yet, so that a gap can still be offered in front of it. It
 * returns false, and stores nothing, if the audio does not fit. */
bool ring_hold(ring *r, chunk c);
/* Shows the reader the held audio, except for its newest `kept_frames`. */
void ring_release_held(ring *r, int64_t kept_frames);
/* A writer that can wait fills the ring in place. ring_space returns the free frames that lie side by side,
 * and ring_publish shows the reader those that were filled. */
float *ring_space(ring *r, int64_t *frames);
void ring_publish(ring *r, int64_t frames);

/* The reader calls the following functions. */

/* Returns the next audio or gap, which has no frames if the ring is empty. The chunk stays valid until it is
 * consumed, whole or in part. */
chunk ring_peek(ring *r);
void ring_consume(ring *r, chunk c);

#endif
