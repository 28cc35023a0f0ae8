/* A converter turns decoded blocks into interleaved floats at the rate and channel count of the first block,
 * even if later blocks have another format. */
#ifndef WF_IO_CONVERTER_H
#define WF_IO_CONVERTER_H

#include "libav.h"
#include "ring.h"

/* The caller sets the first two fields of a zeroed converter. */
typedef struct {
    uint32_t rate;
    channel_set channels;

    SwrContext *resampler;
    struct {
        int rate, sample_format;
        uint32_t channels;
    } from; /* The resampler is set up for blocks of this format. */
    float *samples;
    int64_t capacity; /* `samples` has room for this many frames. */
} converter;

/* The result is valid until the next call. If `block` is NULL, the result is what the resampler still holds.
 */
bool converter_run(converter *c, const AVFrame *block, chunk *result, error_text *error);

/* Drops what the resampler holds. */
void converter_reset(converter *c);

void converter_close(converter *c);

#endif
