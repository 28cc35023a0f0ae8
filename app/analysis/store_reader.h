/* Gives any part of a store: straight from its memory, or by reading its file again into a buffer of the
 * reader's own. */
#ifndef WF_ANALYSIS_STORE_READER_H
#define WF_ANALYSIS_STORE_READER_H

#include "audio_store.h"

/* A zeroed reader is closed. */
typedef struct {
    audio_store *store;
    int64_t capacity;
    bool insists_on_file; /* It reads the file even while the store has the audio in memory. */

    input *input;
    audio_buffer buffer;
    int64_t held_frames; /* The store has been told that the buffer holds this many. */
    int64_t asked;       /* The input was asked to start at this frame. */
    bool is_running;     /* The input has opened, and the buffer continues it. */

    bool has_ended; /* Nothing follows the audio that was last fetched. */
    error_text error;
} store_reader;

/* The reader can give `capacity` frames at a time. */
store_reader store_reader_of(audio_store *store, int64_t capacity);

/* Returns audio that starts by frame `from`, unless that is gone, and reaches `to`, unless that has not
 * arrived or the deadline passes first. It is valid until the store or the reader moves. */
wf_audio store_reader_fetch(store_reader *reader, int64_t from, int64_t to, double deadline);

/* Returns up to `most` frames from `from` on that are there already. It is an error if they never will be,
 * unless they lie beyond the end of a sound file. */
chunk store_reader_take(store_reader *reader, int64_t from, int64_t most);

/* Returns where input was lost in the audio that was last fetched or taken. */
const gap_list *store_reader_gaps(const store_reader *reader);

/* Whether any part of the timeline can be had at once. Otherwise it is best read in order. */
bool store_reader_is_random_access(const store_reader *reader);

/* Lets go of the file and of what was read from it, until the reader is next used. */
void store_reader_rest(store_reader *reader);

void store_reader_close(store_reader *reader);

#endif
