/* How often the spectrum of a range has each level at each frequency. Only FFT frames that lie wholly in the
 * range, and hold no lost input, count. */
#ifndef WF_ANALYSIS_PERSISTENCE_TASK_H
#define WF_ANALYSIS_PERSISTENCE_TASK_H

#include <wavefall/histogram.h>

#include "task_type.h"

typedef struct {
    wf_histogram_spec spec;
    uint32_t hop;
    bool is_live; /* It may lengthen the hop to keep up with the audio. */

    /* This can be adjusted. A live count falls to 1/e in this time, unless it is zero. */
    double fade_s;
} persistence_request;

typedef struct {
    size_t cells;
    float *counts; /* They are in the order [lane][row][column]. */
    float *points; /* Each FFT frame has this many points in each column. They follow the counts in memory. */
    double total;  /* This many FFT frames are in the counts, less what has faded. */
    int64_t hop;   /* The FFT frames were at most this far apart lately. */
    double seconds; /* They cover this much audio. */
} persistence_result;

extern const task_type persistence_task;

#endif
