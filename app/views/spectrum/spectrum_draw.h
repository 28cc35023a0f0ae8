/* Draws a spectrum's traces and their labels. */
#ifndef WF_VIEWS_SPECTRUM_DRAW_H
#define WF_VIEWS_SPECTRUM_DRAW_H

#include "spectrum.h"

void spectrum_draw(view *v, const painter *p, bool is_whole);

/* Says what the chosen trace is the average of, and how it is calibrated. */
label spectrum_about(const view *v);

#endif
