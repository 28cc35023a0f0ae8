/* Gives any part of a tape: straight from its history, or by reading its file into a history of the reader's
 * own. */
#ifndef WF_COMMANDS_READER_H
#define WF_COMMANDS_READER_H

#include "input_feed.h"
#include "tape.h"

/* All zeros is a closed one. */
typedef struct {
    tape *tape;
    int64_t capacity;
    bool from_file; /* even while the tape has a history */
    input *input;
    audio_buffer store;
    bool running;  /* the input has opened, and the history continues it */
    int64_t asked; /* where the input was to start */
    bool ended;    /* nothing follows the audio that was last fetched */
    error_text error;
} reader;

/* It can give `capacity` frames at a time. */
reader reader_of(tape *t, int64_t capacity);

/* Audio that starts by frame `from`, unless that is gone, and reaches `to`, unless the deadline passes first.
 * It is valid until the tape or the reader moves. */
wf_audio reader_fetch(reader *r, int64_t from, int64_t to, double deadline);

/* Up to `most` frames, or the reader's capacity, from `from` on that are there already. It is a failure if
 * they never will be, unless they lie beyond the end of a sound file. */
chunk reader_take(reader *r, int64_t from, int64_t most);

/* Where input was lost in the audio that was last fetched or taken. */
const gap_list *reader_gaps(const reader *r);

void reader_close(reader *r);

#endif
