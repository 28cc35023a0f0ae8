/* Turns decoded blocks into interleaved floats in the format of the first, whatever later ones change to. */
#ifndef WF_IO_CONVERTER_H
#define WF_IO_CONVERTER_H

#include "libav.h"
#include "ring.h"

/* Only the first two fields are set in a new one. */
typedef struct {
    uint32_t rate;
    channel_set channels;

    SwrContext *resampler;
    struct {
        int rate, sample_format;
        uint32_t channels;
    } from;
    float *samples;
    int64_t capacity;
} converter;

/* The result is valid until the next call. Without a block, it gives what the resampler still holds. */
bool converter_run(converter *c, const AVFrame *block, chunk *result, error_text *error);

/* Drops what the resampler holds. */
void converter_reset(converter *c);

void converter_close(converter *c);

#endif
