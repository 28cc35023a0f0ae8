/* The levels beside a spectrogram, on the same rows. */
#ifndef WF_VIEWS_SIDE_SPECTRUM_H
#define WF_VIEWS_SIDE_SPECTRUM_H

#include "axes.h"
#include "waterfall.h"

enum { WIDEST_SIDE = 1024 };
enum { SIDE_EMPTY, SIDE_GRID_LINE, SIDE_FILLED, SIDE_PIXEL_KINDS };

/* What a canvas shows of it. With this, a refresh draws only the part of each row that changes. */
typedef struct {
    bool is_valid;
    bool has_rested;
    /* Each kind of pixel has a colour for each place along a row, and another where the line covers it. */
    colour plain[SIDE_PIXEL_KINDS][WIDEST_SIDE], covered[SIDE_PIXEL_KINDS][WIDEST_SIDE];
    struct {
        int16_t left, right; /* The trace's line lies between these. */
        bool has_grid_line;
    } rows[WF_MAX_ROWS];
} drawn_side_spectrum;

/* It shows the mean if there is one, or else the column, or the loudest levels in view if that is negative.
 */
typedef struct {
    const waterfall *waterfall;
    const shades *shades;
    tuning tuning;
    const float *mean_db;
    int32_t column;
} side_spectrum;

void draw_side_spectrum_axis(const painter *p, box b, const shades *range);

/* In a window as tall as a 4K screen, it would take more of the CPU than the spectrogram does. There a live
 * one is drawn for every second refresh. This returns true for the others. */
bool side_spectrum_can_rest(drawn_side_spectrum *drawn, box b);

void draw_side_spectrum(const painter *p, box b, const side_spectrum *s, drawn_side_spectrum *drawn);

#endif
