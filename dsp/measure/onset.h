/* Audio that begins in mid-wave jumps up from the silence that a filter has seen, so the filter's output has
 * a click. That click is part of an event that begins there, but not of a sound that was already going on.
 *
 * To find it, the unknown past is taken to be the straight line that gives the least energy, among those
 * between silence and the line through the first two samples. The filter is linear, so a few sums over its
 * output give that energy. */
#ifndef WF_ONSET_H
#define WF_ONSET_H

#include <stddef.h>

/* A line is a step and a ramp. */
enum { ONSET_STEP, ONSET_RAMP, ONSET_SHAPES };

/* These are sums of the products of each shape's response with the output, and with each other. They start as
 * all zeros. */
typedef struct {
    double by_output[ONSET_SHAPES];
    double by_shape[ONSET_SHAPES][ONSET_SHAPES];
} onset_sums;

/* Writes the filter's response to a ramp. The filter must have a double zero at DC, so that this response
 * dies away. */
void wf_onset_ramp_response(const float *step_response, size_t count, float *ramp_response);

/* `responses` are the filter's to each shape, at the same times as its output. */
void wf_onset_add(onset_sums *sums, const float *const responses[ONSET_SHAPES], const float *output,
                  size_t count);

/* Returns the part of the output's sum of squares that is the click. */
double wf_onset_click_energy(const onset_sums *sums, const float first_samples[2]);

/* Returns the part of the output's sum of squares that comes from a step of this size alone. */
double wf_onset_step_energy(const onset_sums *sums, double step);

#endif
