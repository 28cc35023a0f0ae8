/* Samples as the band-limited signal that they stand for. */
#ifndef WF_UI_WAVE_H
#define WF_UI_WAVE_H

#include "painter.h"

/* A wave needs this many more samples on each side than it shows. */
enum { WAVE_MARGIN = 16 };

/* Draws across `b` from sample `start` on for `span` samples. An amplitude of `full` reaches its edge. */
void draw_wave(const painter *p, box b, const float *samples, int64_t count, double start, double span,
               float full, colour ink);

#endif
