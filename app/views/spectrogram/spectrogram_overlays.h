/* What lies on a spectrogram: gaps, changes of input, the waveform of a short view, the playhead and the
 * selection. */
#ifndef WF_VIEWS_SPECTROGRAM_OVERLAYS_H
#define WF_VIEWS_SPECTROGRAM_OVERLAYS_H

#include "spectrogram.h"

/* Returns where the selection's measurements are. */
box draw_spectrogram_overlays(const view *v, const painter *p);

#endif
