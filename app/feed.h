/* Moves an open input's audio to where it is wanted. */
#ifndef WF_APP_FEED_H
#define WF_APP_FEED_H

#include <wavefall/meter.h>

#include "audio_store.h"
#include "envelope.h"
#include "input/input.h"

typedef struct {
    int64_t captured, dropped; /* frames */
    uint64_t unusable;         /* samples */
    uint32_t reconnects;
} tally;

/* Every destination is optional. */
typedef struct {
    input *input;
    audio_store *store;
    envelope *envelope;
    wf_meter *meters;
    tally totals;
} feed;

/* Moves what has arrived, up to `most` frames, and returns how many. */
int64_t feed_pull(feed *f, int64_t most);

#define STILL_LOST "\"%s\" stopped delivering sound and did not come back; check it"
#define UNUSABLE_SAMPLES "%llu samples are NaN or infinite and count as zero"

#endif
