/* Lays out, draws and describes a spectrogram. */
#ifndef WF_VIEWS_SPECTROGRAM_DRAW_H
#define WF_VIEWS_SPECTROGRAM_DRAW_H

#include "spectrogram.h"

spectrogram_layout spectrogram_lay_out(const view *v, const painter *p);

/* These are functions of its view_type. */
void spectrogram_draw(view *v, const painter *p, bool is_whole);
void spectrogram_describe(const view *v, bool is_caption, error_text *text);
axis_names spectrogram_name_axes(const view *v);

#endif
