/* This is the loudness of EBU R128, in constant memory. */
#ifndef WF_LOUDNESS_H
#define WF_LOUDNESS_H

#include <ebur128.h>
#include <stdint.h>

#include <wavefall/status.h>

enum { SHORT_TERM_STEPS = 300, LOUDNESS_BINS = 1000 };

/* A histogram starts at the absolute gate. Each bin keeps the sum of its energies, so it knows their mean. */
typedef struct {
    double energy, count;
} loudness_bin;

/* These are the sums that a measurement can clear and merge. */
typedef struct {
    double max_momentary, max_short_term; /* These are energies. */
    loudness_bin momentary[LOUDNESS_BINS], short_term[LOUDNESS_BINS];
} loudness_totals;

/* The audio is summed in steps of 10 ms. All zeros is a meter that measures nothing. */
typedef struct {
    ebur128_state *state; /* This is NULL at a rate that is too low. */
    size_t step_frames;
    size_t filled;  /* The step under way has this many frames. */
    uint64_t steps; /* This many steps have ended since the start of the audio. */
    uint64_t first_whole_step;
    double energies[SHORT_TERM_STEPS]; /* This is a ring of the latest steps. */
    loudness_totals totals;
} loudness;

/* The meter must be all zeros. The layout is that of wf_measure_spec. */
wf_status wf_loudness_open(loudness *l, double rate, uint32_t channels, const char *layout);
void wf_loudness_add(loudness *l, const float *samples, size_t frames);
void wf_loudness_close(loudness *l);

/* These do the loudness's share of the wf_measure functions of the same names. */
int64_t wf_loudness_warm_up(const loudness *l);
void wf_loudness_seek(loudness *l, int64_t position);
void wf_loudness_clear(loudness *l);
void wf_loudness_merge(loudness *l, const loudness *earlier);

#endif
