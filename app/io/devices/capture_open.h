/* Finds an input device and opens a stream on it. These functions wait, so the input's own thread calls them.
 */
#ifndef WF_IO_CAPTURE_OPEN_H
#define WF_IO_CAPTURE_OPEN_H

#include "input/source.h"
#include "sound_stream.h"

typedef struct {
    source *source;
    sound_stream stream;
    stream_format format;
    PaStreamCallback *callback;
    void *context;
} capture_stream;

/* Opens the device that the source's spec names, without starting it, and fills in the source's format. It
 * waits some seconds for a busy card. On failure the source has the error. */
bool capture_open(capture_stream *capture);

/* Returns the shortest loss that can be told from this stream's jitter, in seconds. */
double capture_loss_tolerance(const capture_stream *capture);

#endif
