/* The spectrum beside the spectrogram, on the same rows. */
#ifndef WF_UI_SPECTRUM_H
#define WF_UI_SPECTRUM_H

#include <wavefall/stft.h>

#include "scene.h"

enum { WIDEST_SPECTRUM = 1024 };

enum { SPECTRUM_EMPTY, SPECTRUM_GRID_LINE, SPECTRUM_FILLED, SPECTRUM_PIXEL_KINDS };

/* What a canvas shows of it. With this, a refresh draws only the part of each row that changes. */
typedef struct {
    bool is_valid;
    bool has_rested;
    /* Each kind of pixel has a colour for each place along a row, and another where the line covers it. */
    colour plain[SPECTRUM_PIXEL_KINDS][WIDEST_SPECTRUM], covered[SPECTRUM_PIXEL_KINDS][WIDEST_SPECTRUM];
    struct {
        int16_t left, right; /* The trace's line lies between these. */
        bool has_grid_line;
    } rows[WF_MAX_ROWS];
} drawn_spectrum;

void draw_spectrum_axis(const painter *p, box b, const shades *range);

/* In a window as tall as a 4K screen, it would take more of the CPU than the spectrogram does. There a live
 * one is drawn for every second refresh. This returns true for the others. */
bool spectrum_can_rest(drawn_spectrum *drawn, box b);

/* Shows a selection's average, or else the waterfall's column `x`, or the loudest in view if that is
 * negative.
 */
void draw_spectrum(const painter *p, box b, const scene *s, int32_t x, drawn_spectrum *drawn);

#endif
