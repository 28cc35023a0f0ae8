/* The cross-hair and what is under it. */
#ifndef WF_VIEWS_SPECTROGRAM_CURSOR_H
#define WF_VIEWS_SPECTROGRAM_CURSOR_H

#include "spectrogram.h"

typedef struct {
    double hz, seconds;
    float db;
} pixel_reading;

/* Returns false if the point is on no lane. */
bool spectrogram_read_pixel(const spectrogram *s, int32_t x, int32_t y, pixel_reading *reading);

/* Under the pointer it has a reading, and otherwise it shows where another pane's cursor is. It draws nothing
 * on `taken`. */
void draw_spectrogram_cursor(const view *v, const painter *p, box taken);

#endif
