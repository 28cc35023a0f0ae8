/* One timeline of audio in one format. A stream's is its history. A file's is the whole file: in memory if it
 * fits the history, and otherwise read again as needed. For the analysis thread only. */
#ifndef WF_COMMANDS_TAPE_H
#define WF_COMMANDS_TAPE_H

#include "audio_buffer.h"
#include "envelope.h"
#include "input/input.h"
#include "scene.h"

/* What the window knows of a tape. Frames count from the start of the stream or file. */
typedef struct {
    uint32_t serial; /* zero for no tape */
    input_format format;
    int64_t first, end;   /* what is there so far */
    int64_t expected_end; /* of a file, or -1 */
    int64_t capacity;
    bool growing;
    uint32_t mark_count;
    mark marks[MAX_MARKS]; /* where each of a stream's inputs began */
    uint32_t gap_count;
    outage gaps[MAX_GAPS];
} timeline;

typedef struct {
    timeline line;
    input_spec source;
    audio_buffer store; /* It is closed for a file that does not fit. */
    int64_t arrived;    /* past the end, if --time stops short of it */
    int64_t paged;      /* frames that the view holds of a file without a history */
    envelope envelope;
    bool halted; /* by a long outage */
    uint32_t users;
} tape;

/* It has one user. NULL on failure. */
tape *tape_create(uint32_t serial, const input_spec *source, const input_format *format, int64_t capacity,
                  error_text *error);
tape *tape_use(tape *t);
void tape_release(tape *t); /* accepts NULL */

/* A stream goes on from this input. */
void tape_mark(tape *t, const input_format *format);

/* Call it before a chunk is added to the history and envelope, which it may take away. False if the chunk is
 * to be left out: the rest of a long gap would only push audio out of the history. */
bool tape_admit(tape *t, chunk c);

/* And this afterwards, or when the history has been trimmed. */
void tape_advance(tape *t, int64_t frames, bool growing);

/* The frame that --time ends a file at, or else the largest there is. */
int64_t tape_limit(const tape *t);

double tape_bytes(const tape *t);
void tape_overview(const tape *t, overview *o);

/* Where a timeline will end, as far as is known. */
int64_t timeline_end(const timeline *line);

/* When a stream's frame was heard, in seconds since 1970. */
double timeline_clock(const timeline *line, int64_t frame);

#endif
