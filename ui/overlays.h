/* What lies on the spectrogram: changes of input, the waveform of a short view, the selection and the
 * playhead. */
#ifndef WF_UI_OVERLAYS_H
#define WF_UI_OVERLAYS_H

#include "scene.h"

/* Draws nothing outside `plot`. Returns where the selection's measurements are. */
box draw_overlays(const painter *p, box plot, const scene *s);

#endif
