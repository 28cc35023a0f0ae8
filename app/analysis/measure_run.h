/* Takes a measurement along a timeline. It warms up on the audio before its start, and leaves out what was
 * lost. */
#ifndef WF_ANALYSIS_MEASURE_RUN_H
#define WF_ANALYSIS_MEASURE_RUN_H

#include <wavefall/measure.h>

#include "gaps.h"

typedef struct {
    wf_measure *measure;
    int64_t primed_until; /* The audio before this frame only settles the weighting filters. */
    int64_t start;        /* What is measured before this frame is forgotten there, as a warm-up. */
    int64_t position;     /* This frame comes next. */
    int64_t heard, lost;  /* These count the frames from the start on. */
    bool is_skimming;     /* wf_measure_skim says what this leaves out. */
} measure_run;

/* A run that starts later than `origin` is a part of the measurement that starts there, and can be merged
 * with the part before it. No audio before `earliest` is used. */
typedef struct {
    int64_t earliest, origin, start;
} measure_bounds;

/* wf_measure_destroy ends the run. */
wf_status measure_run_open(measure_run *run, wf_engine *engine, const wf_measure_spec *spec,
                           measure_bounds bounds, const gap_list *gaps);

/* Takes in all of a chunk of the store that begins at the run's position. */
wf_status measure_run_add(measure_run *run, const gap_list *gaps, chunk c, uint32_t channels);

#endif
