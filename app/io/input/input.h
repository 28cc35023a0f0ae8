/* Any audio as one stream of chunks. Each input opens and reads on a thread of its own, so no call here waits
 * for a device or a disk unless it says so. The functions are for one consumer thread at a time. */
#ifndef WF_IO_INPUT_H
#define WF_IO_INPUT_H

#include <limits.h>

#include <wavefall/audio.h>

#include "devices/device_identity.h"
#include "error_text.h"
#include "file_version.h"
#include "relay.h"

enum { MAX_RATE = 768000, MAX_RATES = 20 };

/* A recording fills a gap with at most this much silence, and so does the history. */
#define LONG_GAP_S 10.0

#define LONGEST_INPUT_S 1e7 /* 115 days: at the highest rate, grids reach 132 */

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
    uint32_t track;          /* It counts from 1. Zero is the file's default. */
    file_version version;    /* If this has any bytes, the file must still hold them. */
    bool wants_exact_length; /* It is worth some time to find out how many frames the file has. */
    device_identity device;  /* It is looked up as device_lookup describes. */
    signal_spec signal;
    uint32_t rate, channels; /* zero lets a device or signal choose */
    uint32_t fewest_channels;
    bool wants_ultrasound; /* A device whose rate is left open takes its highest. */
    bool watched;          /* a signal comes in real time, and a device says which rates it has */

    /* What is wanted, in seconds, with `margin` more frames on each side. Zero leaves an end open. */
    double from_s, to_s;
    int64_t margin;
    int64_t window_frames; /* The reader analyses this many at once. */
    double lead_s;         /* This much more is wanted before the start. */
    double duration_s;     /* the input ends here, with no margin */
} input_spec;

typedef struct {
    char name[NAME_SIZE];
    uint32_t rate, channels;
    char layout[WF_MAX_CHANNELS + 1]; /* as wf_measure_spec has it */
    int64_t first;                    /* frames skipped before the first one delivered */
    int64_t frames; /* how many should be delivered, or -1 if that is unknown; files can be wrong about it */
    bool stream;    /* it happens once: it cannot be opened again for the same audio */
    bool seekable;  /* it can start anywhere without reading what comes before */
    bool urgent;    /* it cannot wait for its reader */
    file_version version;
    uint32_t rates[MAX_RATES]; /* others that it offers, ending with zero */

    /* The rest applies to a device. */
    device_identity device;
    bool is_monitor;
    uint32_t most_channels;
    uint32_t best_rate;       /* No higher rate would carry more of the sound. It is zero if unknown. */
    double resampled_band_hz; /* The real band ends here if the audio is resampled. Otherwise it is zero. */
    uint32_t graph_rate;      /* This is PipeWire's rate, or zero without PipeWire. */
    bool forces_graph_rate;
    bool graph_limits_band; /* The user has fixed PipeWire's rate below the device's. */
} input_format;

/* A number that stands for one device, or for one file's or signal's name. */
uint64_t input_source_key(const input_format *format);

typedef enum { INPUT_OPENING, INPUT_RUNNING, INPUT_ENDED, INPUT_FAILED } input_state;

typedef struct input input;

/* NULL without memory. */
input *input_start(const input_spec *spec);

/* An input is running until all of it has been taken. */
input_state input_state_of(input *in);

/* NULL until it has opened. */
const input_format *input_format_of(input *in);

/* Why it failed or, once it has ended, a warning. Empty if there is neither. */
const char *input_error(input *in);

/* Whether a device is away, and then what to tell the user. Its time goes on as a gap. */
bool input_is_lost(input *in, error_text *error);

/* Whether it has not opened yet because another program holds its card, and then what to tell the user. */
bool input_is_waiting_for_card(input *in, error_text *error);

/* How often it has come back since this was last asked. */
uint32_t input_take_reconnects(input *in);

/* Waits until it has opened, and says why if it cannot. A wait for a busy card is reported on stderr. */
bool input_await(input *in, error_text *error);

/* Sleeps until there may be more to take, or for a hundredth of a second. */
void input_wait(input *in);

/* Up to `most` frames; none if there are none yet. They stay valid until they are released. */
chunk input_take(input *in, int64_t most);
void input_release(input *in, chunk c);

/* From now on the tap gets all the audio too, as it is released. If the input cannot wait, the tap gets it as
 * it arrives, on another thread. When this returns, the previous tap is no longer in use. */
void input_set_tap(input *in, audio_tap tap);

/* A seekable input that has opened goes on from this frame, or an earlier one. Until then it is opening
 * again, and its format must not be read. */
void input_seek(input *in, int64_t frame);

/* Whether it has failed because its file was written anew. */
bool input_has_changed(input *in);

/* Ends the input after at most this many more frames. */
void input_end_after(input *in, int64_t frames);

/* Waits a moment for the input's thread, and otherwise leaves it to finish alone. Accepts NULL. */
void input_close(input *in);

#endif
