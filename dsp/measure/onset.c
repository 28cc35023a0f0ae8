#include "onset.h"

#include <math.h>

#include "common.h"
#include "sums.h"

enum { SEARCH_ROUNDS = 8 };

void wf_onset_ramp_response(const float *step_response, size_t count, float *ramp_response)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        ramp_response[i] = (float)sum;
        sum += (double)step_response[i];
    }
}

void wf_onset_add(onset_sums *sums, const float *const responses[ONSET_SHAPES], const float *output,
                  size_t count)
{
    for (size_t shape = 0; shape < ONSET_SHAPES; shape++) {
        sums->by_output[shape] += wf_sum_of_products(responses[shape], output, count);
        for (size_t other = 0; other < ONSET_SHAPES; other++)
            sums->by_shape[shape][other] += wf_sum_of_products(responses[shape], responses[other], count);
    }
}

/* This is least squares within bounds, for one shape at a time. */
double wf_onset_click_energy(const onset_sums *sums, const float first_samples[2])
{
    const double bounds[ONSET_SHAPES] = {[ONSET_STEP] = (double)first_samples[0],
                                         [ONSET_RAMP] = (double)first_samples[1] - (double)first_samples[0]};
    double sizes[ONSET_SHAPES] = {0}, energy = 0;
    for (size_t turn = 0; turn < (size_t)SEARCH_ROUNDS * ONSET_SHAPES; turn++) {
        const size_t shape = turn % ONSET_SHAPES, other = 1 - shape;
        const double own = sums->by_shape[shape][shape];
        if (own == 0)
            continue;
        const double best = (sums->by_output[shape] - sizes[other] * sums->by_shape[shape][other]) / own;
        sizes[shape] = CLAMP(best, fmin(bounds[shape], 0), fmax(bounds[shape], 0));
    }
    for (size_t shape = 0; shape < ONSET_SHAPES; shape++) {
        energy += 2 * sizes[shape] * sums->by_output[shape];
        for (size_t other = 0; other < ONSET_SHAPES; other++)
            energy -= sizes[shape] * sizes[other] * sums->by_shape[shape][other];
    }
    return energy;
}

double wf_onset_step_energy(const onset_sums *sums, double step)
{
    return step * (2 * sums->by_output[ONSET_STEP] - step * sums->by_shape[ONSET_STEP][ONSET_STEP]);
}
