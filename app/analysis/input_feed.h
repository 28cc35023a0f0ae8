/* Moves an open input's audio to where it is wanted. */
#ifndef WF_ANALYSIS_INPUT_FEED_H
#define WF_ANALYSIS_INPUT_FEED_H

#include <wavefall/meter.h>

#include "audio_buffer.h"
#include "envelope.h"
#include "input/input.h"

typedef struct {
    int64_t captured, dropped; /* frames */
    uint64_t unusable;         /* samples */
    uint32_t reconnects;
} input_totals;

/* Every destination is optional. */
typedef struct {
    input *input;
    audio_buffer *store;
    envelope *envelope;
    wf_meter *meters;
    input_totals totals;
} input_feed;

/* Moves what has arrived, up to `most` frames, and returns how many. */
int64_t input_feed_pull(input_feed *f, int64_t most);

#define STILL_LOST "\"%s\" stopped delivering sound and did not come back; check it"
#define UNUSABLE_SAMPLES "%llu samples are NaN or infinite and count as zero"

#endif
