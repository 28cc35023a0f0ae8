/* A source is what differs between files, devices and signals. Everything here is called on the input's own
 * thread, which may block. */
#ifndef WF_IO_SOURCE_H
#define WF_IO_SOURCE_H

#include "input.h"
#include "thread_event.h"

typedef struct source source;

/* A device is opened again only while it is DEVICE_LOST. */
typedef enum {
    DEVICE_PRESENT,
    DEVICE_LOST,
    DEVICE_LOST_WITH_JACK, /* Its JACK server has died. */
    DEVICE_LOST_UNNAMED,   /* Its name, such as "default", may now lead to another device. */
    DEVICE_LOST_CHANGED    /* It is back with a lower rate or fewer channels. */
} device_presence;

typedef struct {
    /* Reads up to `frames` as soon as there are any, and returns how many. It returns zero at the end or when
     * stopping, and -1 on failure. */
    int64_t (*read)(source *s, float *samples, int64_t frames);
    /* A source that cannot wait has this instead of `read`. It fills the ring until the input stops, and
     * returns false on failure. */
    bool (*capture)(source *s, ring *r);
    /* A seekable source has this. It returns the frame that it has reached, which may be an earlier one, or
     * -1 on failure. */
    int64_t (*seek)(source *s, int64_t frame);
    void (*close)(source *s);
} source_ops;

struct source {
    input_spec spec;
    input_format format;
    error_text error; /* This describes a failure, or else holds a warning. */
    const source_ops *ops;
    void *state;
    int fd;              /* This is the descriptor of a file or a pipe, and -1 for other sources. */
    int64_t lost_frames; /* A read adds to these if there is a gap before what it returns. */
    bool has_changed;    /* It has failed because its file was written anew. */
    atomic_bool stopping;
    thread_event wake; /* It is signalled on stopping, on a seek, and when the ring has room again. */
    _Atomic device_presence presence;
    atomic_bool is_waiting_for_card;
    atomic_uint reconnects;
};

/* Each of these fills in the format. Once it has set `ops`, the source gets closed even if opening then
 * fails. */
bool open_file(source *s);
bool open_device(source *s);
bool open_signal(source *s);

/* open_file chooses between these two. The first reads plain WAV and raw PCM. */
bool open_pcm(source *s);
bool open_decoder(source *s);

/* Returns whether the source's file still holds the audio that it was opened for. It is true without a file.
 */
bool file_is_unchanged(source *s);

/* Sets the rate and channels, if they are within the limits. */
bool set_format(source *s, int64_t rate, int64_t channels);

#define DEFAULT_RATE 48000
#define ENDS_EARLY "it ends early, so it was analysed as far as it goes"

/* These are the rates that the user is offered. The list ends with zero. */
extern const uint32_t common_rates[MAX_RATES];

#endif
