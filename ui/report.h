/* A spectrogram as a figure: title, axes and colour bar around a lane for each channel. */
#ifndef WF_UI_REPORT_H
#define WF_UI_REPORT_H

#include "axes.h"
#include "waterfall.h"

/* The smallest figure that has room for its labels. */
enum { REPORT_MIN_WIDTH = 240, REPORT_MIN_HEIGHT = 160 };

/* A figure has at most 256 colours, so that its file is small and quick to write: these, and greys. */
enum { REPORT_SHADES = 232 };

/* The scale that suits a figure of this size. */
float report_scale(int32_t width, int32_t height);

/* Where the spectrogram goes on the painter's canvas. It does not depend on the audio's length. */
box report_plot(const painter *p, const wf_axis *axis, tuning keys, uint32_t lanes);

void draw_report(const painter *p, const waterfall *w, const shades *s, tuning keys, const char *title,
                 const char *details);

void report_palette(const shades *s, colour palette[256]);

#endif
