/* Audio from one thread to one other, without locks. What does not fit is not queued, but the reader is told
 * exactly where frames were lost and how many, so that time stays true. */
#ifndef WF_IO_RING_H
#define WF_IO_RING_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Interleaved frames, or a gap if there are no samples. */
typedef struct {
    const float *samples;
    int64_t frames;
} chunk;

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
    int64_t lost; /* the writer's: frames that are in no gap yet */
    int64_t held; /* The writer has stored these frames but not yet shown them to the reader. */
} ring;

bool ring_init(ring *r, uint32_t channels, int64_t capacity);
/* Empties it, while the reader keeps away. */
void ring_clear(ring *r);
void ring_free(ring *r);

/* The writer's side. None of it blocks, allocates or makes a system call. */

/* Queues all of a chunk, or else returns false and makes it a gap. */
bool ring_offer(ring *r, chunk c);
/* A gap is announced with the audio after it. This announces one at the end; false if it has to be tried
 * again. */
bool ring_flush(ring *r);
int64_t ring_room(const ring *r);
/* Stores audio that the reader does not get yet, so that a gap can still be offered in front of it. It
 * returns false, and stores nothing, if the audio does not fit. */
bool ring_hold(ring *r, chunk c);
/* Shows the reader the held audio, except for its newest `kept_frames`. */
void ring_release_held(ring *r, int64_t kept_frames);
/* For a writer that can wait: the free frames that are in one piece, to be filled and published. */
float *ring_space(ring *r, int64_t *frames);
void ring_publish(ring *r, int64_t frames);

/* The reader's side. */

/* The next audio or gap; no frames if there is none. It stays valid until it is consumed, whole or in part.
 */
chunk ring_peek(ring *r);
void ring_consume(ring *r, chunk c);

#endif
