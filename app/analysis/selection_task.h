/* Finds the loudest point and the mean spectrum of its range. Lost input is left out. */
#ifndef WF_ANALYSIS_SELECTION_TASK_H
#define WF_ANALYSIS_SELECTION_TASK_H

#include <wavefall/stft.h>

#include "task_type.h"

typedef struct {
    wf_stft_spec spec;      /* The mean has this spec's lanes and rows. */
    double low_hz, high_hz; /* The loudest point is looked for between these. */
} selection_request;

typedef struct {
    double peak_hz;
    float peak_db;
    float *mean_db; /* It is NULL until the work is done. */
} selection_stats;

extern const task_type selection_task;

#endif
