/* What the mouse and the keys do in a spectrogram. These are functions of its view_type. */
#ifndef WF_VIEWS_SPECTROGRAM_INPUT_H
#define WF_VIEWS_SPECTROGRAM_INPUT_H

#include "spectrogram.h"

void spectrogram_handle_gesture(view *v, const gesture *g, const painter *p);
void spectrogram_navigate(view *v, navigation n);
pointer_shape spectrogram_hover(view *v, const painter *p);

void spectrogram_select_view(view *v, int32_t unused);
void spectrogram_fit_range(view *v, int32_t unused);

#endif
