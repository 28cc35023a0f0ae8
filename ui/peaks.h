/* The peaks of the first lane's bins. */
#ifndef WF_UI_PEAKS_H
#define WF_UI_PEAKS_H

#include "scene.h"

/* No frequency if there is none. */
typedef struct {
    double hz, db;
} peak;

/* The highest point between two frequencies, or next to them if they hold none. A summit is read as a tone.
 */
peak peak_between(const traces *t, double low_hz, double high_hz);

/* The highest that stand well above their surroundings, highest first. Returns how many. */
uint32_t find_peaks(const traces *t, double low_hz, double high_hz, peak *peaks, uint32_t most);

#endif
