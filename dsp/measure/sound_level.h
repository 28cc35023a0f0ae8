/* A sound_level measures one channel with causal filters on its samples, under every weighting at once. */
#ifndef WF_SOUND_LEVEL_H
#define WF_SOUND_LEVEL_H

#include <wavefall/measure.h>

#include "onset.h"
#include "weighting.h"

/* These are sums over the samples that count. Older samples have a smaller share in a recent sum. */
typedef struct {
    double count;
    double unweighted; /* This gives the DC. */
    double squares[WF_WEIGHTING_COUNT];
} level_sums;

/* This is what has come since the filters were at rest. */
typedef struct {
    size_t position;
    float first_samples[2];
    onset_sums sums[WF_WEIGHTING_COUNT];
} filter_onset;

/* A sound level that is all zeros is closed. */
typedef struct {
    const weighting_design *design;
    long_fir microphone; /* It is closed for a flat response. */
    weighting_state weighting;

    size_t onset_length;
    float *onset_responses; /* A and C have one for each shape. */
    filter_onset onset;

    level_sums sums[2]; /* There is one for each wf_period. */
} sound_level;

/* Makes the filters, or replaces them and keeps the sums. The design has to outlive them. */
wf_status wf_sound_level_set_filters(sound_level *level, const weighting_design *design,
                                     const wf_curve *response);

/* These two overwrite the samples. `memory` is the time constant of the recent sums in samples, or zero. */
void wf_sound_level_add(sound_level *level, float *samples, size_t count, double memory);
void wf_sound_level_prime(sound_level *level, float *samples, size_t count);

/* Puts the filters at rest, because the next sample does not follow the last one. */
void wf_sound_level_restart(sound_level *level);

/* The click of every onset is left out as the samples come. When all have been added, this puts back as much
 * of the first one as belongs to an event. The view starts with the first sample. */
void wf_sound_level_finish(sound_level *level, const wf_audio *opening, uint32_t channel);

/* Returns how many samples it takes the filters to forget how they started, with any microphone. */
int64_t wf_sound_level_settling(double rate);

/* These two do a channel's share of wf_measure_clear and wf_measure_merge. */
void wf_sound_level_clear(sound_level *level);
void wf_sound_level_merge(sound_level *level, const sound_level *earlier);

/* Multiplies the power that has been measured so far. */
void wf_sound_level_rescale(sound_level *level, wf_period period, wf_weighting weighting, double factor);

/* Returns the power, which is 1 for a full-scale sine. It is NaN before the first sample. */
double wf_sound_level_power(const sound_level *level, wf_period period, wf_weighting weighting);

void wf_sound_level_close(sound_level *level);

#endif
