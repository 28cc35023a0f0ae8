#include <wavefall/scope.h>

#include "arguments.h"

double wf_trigger(const float *samples, size_t count)
{
    if (count == 0)
        return 0;
    if (!samples)
        return NOT_APPLICABLE;
    double sum = 0;
    size_t at = count / 2; /* The first half leaves room to look back. */
    for (size_t i = 0; i < count; i++) {
        sum += (double)samples[i];
        if (i > count / 2 && samples[i] >= samples[at])
            at = i;
    }
    const float mean = (float)(sum / (double)count);
    while (at > 0 && samples[at - 1] > mean)
        at--;
    if (at == 0 || samples[at] <= mean)
        return (double)count;
    return (double)at - (double)((samples[at] - mean) / (samples[at] - samples[at - 1]));
}

double wf_correlation(const float *left, const float *right, size_t count)
{
    if (!left || !right)
        return NOT_APPLICABLE;
    double both = 0, lefts = 0, rights = 0;
    for (size_t i = 0; i < count; i++) {
        both += (double)left[i] * (double)right[i];
        lefts += (double)left[i] * (double)left[i];
        rights += (double)right[i] * (double)right[i];
    }
    if (lefts == 0 || rights == 0)
        return NOT_APPLICABLE;
    return both / sqrt(lefts * rights);
}
