/* One kind of input. Everything here is called on the input's own thread, which may block. */
#ifndef WF_IO_SOURCE_H
#define WF_IO_SOURCE_H

#include "input.h"
#include "thread_event.h"

typedef struct source source;

/* Only a device that is simply lost is tried again. */
typedef enum {
    DEVICE_PRESENT,
    DEVICE_LOST,
    DEVICE_LOST_WITH_JACK,
    DEVICE_LOST_UNNAMED,
    DEVICE_LOST_CHANGED
} device_presence;

typedef struct {
    /* Up to `frames`, as soon as there are any; zero at the end or when stopping, and -1 on failure. */
    int64_t (*read)(source *s, float *samples, int64_t frames);
    /* Instead of `read`, for audio that cannot wait: fills the ring until stopping, or is false on failure.
     */
    bool (*capture)(source *s, ring *r);
    /* If the format is seekable. Returns the frame that it has reached, which may be an earlier one, or -1 on
     * failure. */
    int64_t (*seek)(source *s, int64_t frame);
    void (*close)(source *s);
} source_ops;

struct source {
    input_spec spec;
    input_format format;
    error_text error; /* a failure, or a warning */
    const source_ops *ops;
    void *state;
    int fd;              /* A file or a pipe has one, and others -1. */
    int64_t lost_frames; /* A read adds to these if there is a gap before what it returns. */
    bool has_changed;    /* It has failed because its file was written anew. */
    atomic_bool stopping;
    thread_event wake; /* rung on stopping, and when the ring has room again */
    _Atomic device_presence presence;
    atomic_bool is_waiting_for_card;
    atomic_uint reconnects;
};

/* Each fills in the format. Once it has set `ops` the source gets closed, even if it then fails. */
bool open_file(source *s);
bool open_device(source *s);
bool open_signal(source *s);

/* For open_file. */
bool open_stream(source *s); /* plain WAV or raw PCM */
bool open_decoder(source *s);

/* Whether the source's file still holds the audio that it was opened for. It is true without a file. */
bool file_is_unchanged(source *s);

/* Sets the rate and channels, if they are within the limits. */
bool set_format(source *s, int64_t rate, int64_t channels);

#define DEFAULT_RATE 48000
#define ENDS_EARLY "it ends early, so it was analysed as far as it goes"

/* The rates to offer, ending with zero. */
extern const uint32_t common_rates[MAX_RATES];

#endif
