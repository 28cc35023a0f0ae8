/* A few pieces of a longer sound, joined into one channel. Each fades in and out, so that a join is no click.
 */
#ifndef WF_ANALYSIS_EXCERPTS_H
#define WF_ANALYSIS_EXCERPTS_H

#include <wavefall/stft.h>

#include "gaps.h"

/* Its owner provides room for the samples. */
typedef struct {
    float *samples;
    int64_t count;
} excerpts;

/* Adds a span of the audio, without its DC. Of a mix that keeps the channels, it takes the loudest. */
void excerpts_add(excerpts *joined, const wf_audio *audio, wf_mix mix, frame_span span);

#endif
