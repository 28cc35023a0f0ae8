/* These causal filters are the A and C weightings of IEC 61672-1. A is C with two more poles, so one chain of
 * first-order sections gives both. */
#ifndef WF_WEIGHTING_H
#define WF_WEIGHTING_H

#include "fir.h"

enum { WEIGHTING_RUN = 1024, WEIGHTING_POLES = 6 };

typedef struct {
    double rate;
    double poles[WEIGHTING_POLES];
    float c_gain, a_gain;
    float taps[SHORT_FIR_TAPS]; /* These correct what the sections get wrong toward half the rate. */
} weighting_design;

/* A state that is all zeros is at rest. */
typedef struct {
    float past[SHORT_FIR_TAPS - 1];
    double outputs[WEIGHTING_POLES]; /* Each section gave this last. */
} weighting_state;

wf_status wf_weighting_design(weighting_design *design, double rate);

/* Filters up to WEIGHTING_RUN samples. */
void wf_weighting_run(const weighting_design *design, weighting_state *state, const float *samples,
                      size_t count, float *restrict a_weighted, float *restrict c_weighted);

#endif
