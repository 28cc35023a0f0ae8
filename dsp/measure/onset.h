/* Audio that begins in mid-wave leaps up from the silence that a filter has seen, so the filter hears a click
 * that was never in the sound. To leave that out, the unknown past is taken to be the straight line that
 * gives the least energy, among those between silence and the line through the first two samples. Audio that
 * begins in silence is not affected. The filter is linear, so a few sums over its output give that energy. */
#ifndef WF_ONSET_H
#define WF_ONSET_H

#include <stddef.h>

/* A line is a step and a ramp. */
enum { ONSET_STEP, ONSET_RAMP, ONSET_SHAPES };

/* All zeros has seen nothing. */
typedef struct {
    double by_output[ONSET_SHAPES];
    double by_shape[ONSET_SHAPES][ONSET_SHAPES];
} onset_sums;

/* The filter's response to a ramp. The filter has to remove DC twice over. */
void wf_onset_ramp_response(const float *step_response, size_t count, float *ramp_response);

/* `responses` are the filter's to each shape, at the same times as its output. */
void wf_onset_add(onset_sums *sums, const float *const responses[ONSET_SHAPES], const float *output,
                  size_t count);

/* The part of the output's sum of squares that is the click. */
double wf_onset_click_energy(const onset_sums *sums, const float first_samples[2]);

#endif
