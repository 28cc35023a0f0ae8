/* These functions compute analysis windows. They are safe from any thread. */
#ifndef WAVEFALL_WINDOW_H
#define WAVEFALL_WINDOW_H

#include <stdint.h>

#include <wavefall/api.h>

typedef enum {
    WF_WINDOW_HANN,
    WF_WINDOW_HAMMING,
    WF_WINDOW_BLACKMAN,
    WF_WINDOW_BLACKMAN_HARRIS,
    WF_WINDOW_NUTTALL,
    WF_WINDOW_FLAT_TOP,
    WF_WINDOW_KAISER,
    WF_WINDOW_RECTANGULAR,
    WF_WINDOW_COUNT
} wf_window_kind;

/* The names are "hann", "hamming", "blackman", "blackman-harris", "nuttall", "flat-top", "kaiser" and
 * "rectangular". */
WF_API extern const char *const wf_window_names[WF_WINDOW_COUNT];

#define WF_MAX_KAISER_BETA 50

typedef struct {
    wf_window_kind kind;
    double beta; /* Only Kaiser has a beta, which is from 0 to WF_MAX_KAISER_BETA. */
} wf_window;

/* Writes the periodic window of an even `size`, with its peak at size / 2, scaled so that it sums to one. */
WF_API void wf_window_fill(wf_window window, uint32_t size, float *weights);

/* Writes how much that window rises from one sample to the next. Its steps from and to zero are in the first
 * and last slopes. */
WF_API void wf_window_fill_slope(wf_window window, uint32_t size, float *slopes);

#endif
