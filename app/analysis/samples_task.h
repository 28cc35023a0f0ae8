/* Gives the samples themselves, for drawing a waveform. It ignores its range, apart from the store. */
#ifndef WF_ANALYSIS_SAMPLES_TASK_H
#define WF_ANALYSIS_SAMPLES_TASK_H

#include <wavefall/stft.h>

#include "task.h"

enum { MOST_SAMPLES = 16384 };

/* task_adjust may change any of it. */
typedef struct {
    int64_t end;    /* The samples end at this frame, or at the newest one if that is earlier. */
    uint32_t count; /* This is at most MOST_SAMPLES. */
    wf_mix mix;
    bool takes_loudest; /* Of a mix that keeps its channels, it takes the loudest alone, and not the pair that
                           has it. */
} samples_request;

typedef struct {
    uint32_t lanes;   /* There are none until the samples have been read, and then one or two. */
    uint32_t channel; /* Of a mix that keeps its channels, the first lane is this one, counted from zero. */
    int64_t first;    /* Each lane's first sample is of this frame. Those outside the audio are zero. */
    uint32_t count;
    float samples[2][MOST_SAMPLES];
} samples_result;

extern const task_type samples_task;

/* Starts the task on this store, or adjusts it, unless it has been asked for just this. */
void samples_task_ask(task *t, uint32_t store, const samples_request *request);

#endif
