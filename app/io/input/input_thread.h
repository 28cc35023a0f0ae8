/* Each input has a thread, the producer, that opens its source and fills its ring. This header holds what
 * that thread shares with the consumer's functions in input.c. */
#ifndef WF_IO_INPUT_THREAD_H
#define WF_IO_INPUT_THREAD_H

#include "source.h"

struct input {
    source source;
    ring ring;
    thread_event progress;     /* The producer signals this when it has published audio or a new state. */
    thread_event finished;     /* The producer signals this when it has closed the source. */
    _Atomic input_state state; /* Setting this also publishes the source's format and error. */
    atomic_bool opened;
    atomic_uint references; /* The producer and the consumer have one each. */
    int64_t end_frame;      /* The wanted part ends at this frame. */
    int64_t frames_left;    /* The consumer gets at most this many more. */
    atomic_bool has_early_warning;
    error_text early_warning; /* This is the first warning that the source gave within the wanted part. */
    audio_tap tap;
    relay *relay; /* Once there is a relay, it is the ring's reader and calls the tap. */

    /* While these two differ, the consumer leaves everything else to the producer. */
    _Atomic uint32_t seeks_requested, seeks_done;
    _Atomic int64_t seek_frame;
};

/* Gives up one reference, and frees the input if that was the last. */
void input_unref(input *in);

static inline bool input_is_seeking(const input *in)
{
    return in->seeks_requested != in->seeks_done;
}

#endif
