/* One column of the spectrogram as a trace, on the same rows. */
#ifndef WF_UI_SPECTRUM_H
#define WF_UI_SPECTRUM_H

#include "scene.h"

/* Shows a selection's average, unless that is playing; or else the column `x` pixels into the plot, or for a
 * negative x the loudest level of each row. */
void draw_spectrum(const painter *p, box b, const scene *s, int32_t x);

/* `b` is below the trace. */
void draw_spectrum_axis(const painter *p, box b, const shades *range);

#endif
