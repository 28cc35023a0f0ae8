/* Moves an open input's audio into a store, and counts it. */
#ifndef WF_ANALYSIS_INPUT_FEED_H
#define WF_ANALYSIS_INPUT_FEED_H

#include <wavefall/meter.h>

#include "audio_store.h"

typedef struct {
    int64_t captured_frames, dropped_frames;
    uint64_t unusable_samples;
    uint32_t reconnects;
} input_totals;

typedef struct {
    input *input;
    input_totals totals;
} input_feed;

/* Moves what has arrived, up to `most` frames, and returns how many it moved. `meters` has one for each
 * channel, or is NULL. */
int64_t input_feed_pull(input_feed *feed, int64_t most, audio_store *store, wf_meter *meters);

#define STILL_LOST "\"%s\" stopped delivering sound and did not come back; check it"
#define UNUSABLE_SAMPLES "%llu samples are NaN or infinite and count as zero"

#endif
