#include <wavefall/scope.h>

#include <math.h>

double wf_trigger(const float *samples, size_t count)
{
    double sum = 0;
    size_t at = count / 2; /* the first half leaves room to look back */
    for (size_t i = 0; i < count; i++) {
        sum += (double)samples[i];
        at = i > count / 2 && samples[i] >= samples[at] ? i : at;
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
    double both = 0, lefts = 0, rights = 0;
    for (size_t i = 0; i < count; i++) {
        both += (double)left[i] * (double)right[i];
        lefts += (double)left[i] * (double)left[i];
        rights += (double)right[i] * (double)right[i];
    }
    return lefts > 0 && rights > 0 ? both / sqrt(lefts * rights) : (double)NAN;
}
