/* The peaks of a trace. Where one is the lobe of a tone, it is read as that tone, between the bins. Anything
 * else is read as the trace shows it. */
#ifndef WF_VIEWS_PEAKS_H
#define WF_VIEWS_PEAKS_H

#include <wavefall/measure.h>

/* A curve, and what has to be known to read it. */
typedef struct {
    const wf_curve *curve;
    uint32_t bands; /* There are this many in an octave, or none if the points are bins. */
    bool is_smoothed, is_held;
    wf_weighting weighting;
    double noise_bins; /* A tone is spread over this many bins. It is zero for a density. */
} trace;

/* It has no frequency if there is none. */
typedef struct {
    double hz, db;
} peak;

/* Returns the highest point between two frequencies, or next to them if they hold none. */
peak peak_between(const trace *t, double low_hz, double high_hz);

/* Finds the highest peaks that stand well above their surroundings, highest first, and returns how many. */
uint32_t find_peaks(const trace *t, double low_hz, double high_hz, peak *peaks, uint32_t most);

/* Returns what the cursor reads at `hz`: its band, a prominent peak between the other two frequencies, or
 * else the trace right there. */
peak read_at_cursor(const trace *t, double hz, double low_hz, double high_hz);

/* Returns the ratio of a band's edge to its centre. */
double half_band(uint32_t bands);

#endif
