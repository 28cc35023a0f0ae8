/* Takes a measurement along a timeline. It is primed with the audio before its start, and leaves out what was
 * lost. */
#ifndef WF_COMMANDS_MEASURE_RUN_H
#define WF_COMMANDS_MEASURE_RUN_H

#include <wavefall/measure.h>

#include "gaps.h"

typedef struct {
    wf_measure *measure;
    int64_t start;
    int64_t position;    /* This frame comes next. */
    int64_t heard, lost; /* These count the frames from the start on. */
    bool is_skimming;    /* wf_measure_skim says what this leaves out. */
} measure_run;

/* `earliest` is the first frame that can be used for priming. wf_measure_destroy ends the run. */
wf_status measure_run_open(measure_run *run, wf_engine *engine, const wf_measure_spec *spec, int64_t earliest,
                           int64_t start);

/* Takes in all of a chunk of the history that begins at the run's position. */
wf_status measure_run_add(measure_run *run, const gap_list *gaps, chunk c, uint32_t channels);

#endif
