/* An input delivers a file, a device or a test signal as one stream of chunks. Each input opens and reads on
 * a thread of its own, so no call here waits for a device or a disk unless it says so. Only one thread at a
 * time, the consumer, may call these functions. */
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

#define LONGEST_INPUT_S 1e7 /* This is 115 days. At the highest rate, a grid can count 132. */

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
    double hz; /* Only a sine uses this. */
    double dbfs;
} signal_spec;

typedef struct {
    input_kind kind;
    char path[PATH_MAX]; /* The name "-" stands for stdin. */
    raw_format raw;
    uint32_t track;          /* It counts from 1. Zero is the file's default. */
    file_version version;    /* If this has any bytes, the file must still hold them. */
    bool wants_exact_length; /* It is worth some time to find out how many frames the file has. */
    device_identity device;  /* It is looked up as device_lookup describes. */
    signal_spec signal;
    uint32_t rate, channels;  /* Zero lets a device or a signal choose. */
    uint32_t fewest_channels; /* If the input chooses its channel count, it takes at least this many. */
    bool wants_ultrasound;    /* A device whose rate is left open takes its highest. */
    bool watched; /* A window shows it, so a signal runs in real time and a device lists its rates. */

    /* The wanted part lies between these times, with `margin` more frames on each side. Zero leaves an end
     * open. */
    double from_s, to_s;
    int64_t margin;
    int64_t window_frames; /* The reader analyses this many at once. */
    double lead_s;         /* This much more is wanted before the start. */
    double duration_s;     /* Unless this is zero, the input ends here, with no margin. */
} input_spec;

typedef struct {
    char name[NAME_SIZE];
    uint32_t rate, channels;
    char layout[WF_MAX_CHANNELS + 1]; /* It has a letter for each speaker, as in wf_measure_spec. */
    int64_t first;                    /* This many frames were skipped before the first that is delivered. */
    int64_t frames; /* This many should be delivered, though a file can be wrong. It is -1 if unknown. */
    bool stream;    /* The input cannot be opened again for the same audio. */
    bool seekable;  /* The input can start anywhere without reading what comes before. */
    bool urgent;    /* The input runs in real time, and cannot wait for its consumer. */
    file_version version;
    uint32_t rates[MAX_RATES]; /* The input offers these rates. The list ends with zero. */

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

/* Returns a number that stands for one device, or for the name of one file or signal. */
uint64_t input_source_key(const input_format *format);

/* Returns what results call an input. */
const char *input_title(const input_spec *spec, const input_format *format);

typedef enum { INPUT_OPENING, INPUT_RUNNING, INPUT_ENDED, INPUT_FAILED } input_state;

typedef struct input input;

/* Starts to open the input. Returns NULL without memory. */
input *input_start(const input_spec *spec);

/* An input counts as running until the consumer has released all of its audio. */
input_state input_state_of(input *in);

/* Returns NULL until the input has opened. */
const input_format *input_format_of(input *in);

/* Returns why the input failed or, once it has ended, a warning. The text is empty if there is neither. */
const char *input_error(input *in);

/* Returns whether the device is disconnected, and then what to tell the user. The time that it is away
 * becomes a gap. */
bool input_is_lost(input *in, error_text *error);

/* Returns whether the input is waiting for another program to release its card, and then what to tell the
 * user. */
bool input_is_waiting_for_card(input *in, error_text *error);

/* Returns how often the device has reconnected since the last call. */
uint32_t input_take_reconnects(input *in);

/* Waits until the input has opened, and says why if it cannot. A wait for a busy card is reported on stderr.
 */
bool input_await(input *in, error_text *error);

/* Sleeps until more audio may have arrived, for at most a hundredth of a second. */
void input_wait(input *in);

/* Returns the next chunk, of at most `most` frames. It has none if none have arrived. It stays valid until it
 * is released. */
chunk input_take(input *in, int64_t most);
void input_release(input *in, chunk c);

/* From now on the tap gets all the audio too, as it is released. If the input cannot wait, the tap gets it as
 * it arrives, on another thread. When this returns, the previous tap is no longer in use. */
void input_set_tap(input *in, audio_tap tap);

/* Makes a seekable input that has opened go on from this frame, or from an earlier one. Until it has moved,
 * its state is INPUT_OPENING and its format must not be read. */
void input_seek(input *in, int64_t frame);

/* Returns whether the input has failed because its file was written anew. */
bool input_has_changed(input *in);

/* Ends the input after at most this many more frames. */
void input_end_after(input *in, int64_t frames);

/* Ends the input after the last frame that its tap has received. The tap can be ahead of the consumer, which
 * then takes the rest without waiting, so that both have had the same audio. */
void input_end_at_tap(input *in);

/* Waits a moment for the input's thread, and otherwise leaves it to finish alone. It accepts NULL. */
void input_close(input *in);

#endif
