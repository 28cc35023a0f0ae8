/* These functions serve an oscilloscope. They are safe from any thread. */
#ifndef WAVEFALL_SCOPE_H
#define WAVEFALL_SCOPE_H

#include <stddef.h>

#include <wavefall/api.h>

/* Returns where to start drawing so that a repeating wave stands still, to a fraction of a sample. That is
 * where the wave rises through its mean before its highest sample. Without such a rise it is `count`. */
WF_API double wf_trigger(const float *samples, size_t count);

/* Returns 1 for channels that are alike, down to -1 for opposed ones. It is NaN if either is silent. */
WF_API double wf_correlation(const float *left, const float *right, size_t count);

#endif
