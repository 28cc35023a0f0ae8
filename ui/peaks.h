/* The peaks of a trace. Where one is the lobe of a tone, it is read as that tone, between the bins. Anything
 * else is read as the trace shows it. */
#ifndef WF_UI_PEAKS_H
#define WF_UI_PEAKS_H

#include "scene.h"

/* No frequency if there is none. */
typedef struct {
    double hz, db;
} peak;

/* These read the chosen trace. */

/* The highest point between two frequencies, or next to them if they hold none. */
peak peak_between(const instruments *in, double low_hz, double high_hz);

/* The highest that stand well above their surroundings, highest first. Returns how many. */
uint32_t find_peaks(const instruments *in, double low_hz, double high_hz, peak *peaks, uint32_t most);

/* What the cursor reads at `hz`: its band, a prominent peak between the other two frequencies, or else the
 * trace right there. */
peak read_at_cursor(const instruments *in, double hz, double low_hz, double high_hz);

/* From a band's centre to its edge, as a ratio. */
double half_band(const traces *t);

#endif
