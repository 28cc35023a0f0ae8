/* Any audio as one stream of chunks. Each input opens and reads on a thread of its own, so no call here waits
 * for a device or a disk unless it says so. The functions are for one consumer thread at a time. */
#ifndef WF_APP_INPUT_H
#define WF_APP_INPUT_H

#include <limits.h>

#include <wavefall/audio.h>

#include "problem.h"
#include "ring.h"

enum { MAX_RATE = 768000, MAX_RATES = 16, NAME_SIZE = 256 };

/* A recording fills a gap with at most this much silence, and so does the history. */
#define LONG_GAP_S 10.0

typedef enum { INPUT_NONE, INPUT_FILE, INPUT_DEVICE, INPUT_SIGNAL } input_kind;
typedef enum { RAW_NONE, RAW_S16LE, RAW_S24LE, RAW_S32LE, RAW_F32LE, RAW_FORMATS } raw_format;
typedef enum {
    SIGNAL_SINE,
    SIGNAL_WHITE,
    SIGNAL_PINK,
    SIGNAL_SWEEP,
    SIGNAL_DEMO,
    SIGNAL_OFF,
    SIGNAL_KINDS = SIGNAL_OFF
} signal_kind;

extern const char *const signal_names[SIGNAL_KINDS];

typedef struct {
    signal_kind kind;
    double hz; /* of a sine */
    double dbfs;
} signal_spec;

typedef struct {
    input_kind kind;
    char path[PATH_MAX]; /* "-" is stdin */
    raw_format raw;
    char device[NAME_SIZE];   /* empty for the default */
    char host_api[NAME_SIZE]; /* empty for any */
    signal_spec signal;
    uint32_t rate, channels; /* zero lets a device or signal choose */
    uint32_t fewest_channels;
    bool watched; /* a signal comes in real time, and a device says which rates it has */

    /* What is wanted, in seconds, with `margin` more frames on each side. Zero leaves an end open. */
    double from_s, to_s;
    int64_t margin;
    double duration_s; /* the input ends here, with no margin */
} input_spec;

typedef struct {
    char name[NAME_SIZE];
    char host_api[NAME_SIZE];
    uint32_t rate, channels;
    char layout[WF_MAX_CHANNELS + 1]; /* as wf_measure_spec has it */
    int64_t first;                    /* frames skipped before the first one delivered */
    int64_t frames; /* how many should be delivered, or -1 if that is unknown; files can be wrong about it */
    bool stream;    /* it happens once: it cannot be opened again for the same audio */
    bool seekable;  /* it can start anywhere without reading what comes before */
    bool urgent;    /* it cannot wait for its reader */
    bool resampled; /* it takes any rate, as a sound server does */
    struct {
        int64_t file, bytes, changed_ns;
    } version;                 /* of a file */
    uint32_t rates[MAX_RATES]; /* others that it offers, ending with zero */
} input_format;

typedef enum { INPUT_OPENING, INPUT_RUNNING, INPUT_ENDED, INPUT_FAILED } input_state;

typedef struct input input;

/* NULL without memory. */
input *input_start(const input_spec *spec);

/* An input is running until all of it has been taken. */
input_state input_state_of(input *in);

/* NULL until it has opened. */
const input_format *input_format_of(input *in);

/* Why it failed or, once it has ended, a warning. Empty if there is neither. */
const char *input_trouble(input *in);

/* Whether a device is away, and then what to tell the user. Its time goes on as a gap. */
bool input_is_lost(input *in, problem *p);

/* How often it has come back since this was last asked. */
uint32_t input_take_reconnects(input *in);

/* Waits until it has opened, and says why if it cannot. */
bool input_await(input *in, problem *p);

/* Sleeps until there may be more to take, or for a hundredth of a second. */
void input_wait(input *in);

/* Up to `most` frames; none if there are none yet. They stay valid until they are released. */
chunk input_take(input *in, int64_t most);
void input_release(input *in, chunk c);

/* Ends the input after at most this many more frames. */
void input_end_after(input *in, int64_t frames);

/* Waits a moment for the input's thread, and otherwise leaves it to finish alone. Accepts NULL. */
void input_close(input *in);

#endif
