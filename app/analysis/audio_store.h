/* One timeline of audio in one format, which tasks read. It belongs to the thread that runs them.
 *
 * A stream's store holds its history. A file's holds all of it if that fits, and otherwise the file is read
 * again as needed. A batch command's store holds only the audio that its tasks have not passed yet. */
#ifndef WF_ANALYSIS_AUDIO_STORE_H
#define WF_ANALYSIS_AUDIO_STORE_H

#include "audio_buffer.h"
#include "envelope.h"
#include "event_queue.h"
#include "input/input.h"

/* Frames count from the start of the stream or file. */
typedef struct {
    uint32_t id; /* It is zero if there is no store. */
    input_format format;
    int64_t first, end;   /* These frames are there so far. */
    int64_t expected_end; /* A file will end here. It is -1 if that is unknown. */
    int64_t capacity;
    bool is_growing;
    bool is_one_pass; /* It is a batch command's, so its audio goes by once and in order. */
} store_info;

/* Frames of a store, as far as it has them. A `to` of INT64_MAX follows the store to its end. */
typedef struct {
    uint32_t store;
    int64_t from, to;
} audio_range;

static inline bool is_same_range(audio_range a, audio_range b)
{
    return a.store == b.store && a.from == b.from && a.to == b.to;
}

typedef struct {
    store_info info;
    input_spec source;
    audio_buffer buffer;  /* It is closed for a file that does not fit. */
    int64_t arrived;      /* This lies past the end if --time stops short of it. */
    int64_t paged_frames; /* Readers hold this many frames of a file that does not fit. */
    envelope *envelope;   /* A batch command's store has none. */
    event_log log;
    event_queue *events; /* Unless it is NULL, it gets every event too. */
    bool is_halted;      /* A long outage has stopped the timeline. */
    uint32_t users;
} audio_store;

/* Returns what a store will say about itself before any audio has arrived. */
store_info store_info_of(uint32_t id, const input_spec *source, const input_format *format);
/* Returns where the timeline will end, as far as that is known. */
int64_t store_info_end(const store_info *info);

/* The info's capacity has to be set. The store has one user. It is NULL on failure. */
audio_store *audio_store_create(const store_info *info, const input_spec *source, event_queue *events,
                                error_text *error);
audio_store *audio_store_retain(audio_store *store);
/* Makes a batch command's store hold at least this many frames, and keeps those that it has. */
bool audio_store_grow(audio_store *store, int64_t capacity, error_text *error);
/* It accepts NULL. */
void audio_store_release(audio_store *store);

/* Notes that a stream goes on from this input. */
void audio_store_begin_input(audio_store *store, const input_format *format);

void audio_store_append(audio_store *store, chunk c);

/* Call this when all that a stream has delivered has been appended. It follows the drift of a sound card's
 * clock from the computer's. */
void audio_store_check_clock(audio_store *store);

/* Brings the info up to date, when the input has ended or the history has been trimmed. */
void audio_store_update(audio_store *store, bool is_growing);

/* Returns the frame that --time ends a file at, or else INT64_MAX. */
int64_t audio_store_limit(const audio_store *store);

/* Fails if an input that has ended gave nothing to analyse. */
bool audio_store_check_length(const audio_store *store, error_text *error);

double audio_store_bytes(const audio_store *store);

enum { OVERVIEW_POINTS = 2048 };

/* The peak amplitude along the whole timeline. */
typedef struct {
    double from_s, to_s;
    float peaks[OVERVIEW_POINTS];
} store_overview;

void audio_store_overview(const audio_store *store, store_overview *overview);

#endif
