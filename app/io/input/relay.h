/* A relay passes the audio of a real-time input to a tap, on a thread of its own, and queues it for the
 * input's consumer. A consumer that falls too far behind gets a gap, but the tap still gets everything. */
#ifndef WF_IO_RELAY_H
#define WF_IO_RELAY_H

#include "ring.h"

/* A tap receives a copy of an input's audio. A zeroed tap does nothing. */
typedef struct {
    void (*write)(void *context, chunk c);
    void *context;
} audio_tap;

typedef struct relay relay;

/* The relay becomes the reader of `source`, for at most `frames`. It is NULL without memory. */
relay *relay_start(ring *source, int64_t frames, audio_tap tap);

/* When this returns, the previous tap is no longer in use. */
void relay_set_tap(relay *r, audio_tap tap);

/* These two stand in for ring_peek and ring_consume on the source. */
chunk relay_peek(relay *r);
void relay_consume(relay *r, chunk c);

/* Relays nothing beyond this many frames from the consumer's position. */
void relay_end_after(relay *r, int64_t frames);

/* Relays nothing more, and returns how many relayed frames the consumer has yet to consume. */
int64_t relay_end_now(relay *r);

/* It accepts NULL. */
void relay_close(relay *r);

#endif
