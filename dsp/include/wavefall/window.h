/* Analysis windows. These functions are safe from any thread. */
#ifndef WAVEFALL_WINDOW_H
#define WAVEFALL_WINDOW_H

#include <stdint.h>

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

/* "hann", "hamming" and so on. */
extern const char *const wf_window_names[WF_WINDOW_COUNT];

#define WF_MAX_KAISER_BETA 50

typedef struct {
    wf_window_kind kind;
    double beta; /* Kaiser only: 0 to WF_MAX_KAISER_BETA */
} wf_window;

/* The periodic window of an even `size`, with its peak at size / 2, scaled so that it sums to one. */
void wf_window_fill(wf_window window, uint32_t size, float *weights);

/* How much that rises from one sample to the next. Its steps from and to zero are in the first and last
 * slopes. */
void wf_window_fill_slope(wf_window window, uint32_t size, float *slopes);

#endif
