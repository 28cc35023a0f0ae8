/* What an oscilloscope needs. These functions are safe from any thread. */
#ifndef WAVEFALL_SCOPE_H
#define WAVEFALL_SCOPE_H

#include <stddef.h>

/* Where to start drawing so that a repeating wave stands still: the rise through its mean before its highest
 * sample, to a fraction of a sample. The end, if there is no such rise. */
double wf_trigger(const float *samples, size_t count);

/* From 1 for channels that are alike to -1 for opposed ones. NaN if either is silent. */
double wf_correlation(const float *left, const float *right, size_t count);

#endif
