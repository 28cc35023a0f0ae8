/* Decides which colour each level of a spectrogram gets: the tilt or the whitening of each row, and the
 * automatic range. A still picture is fitted at once. A live one drifts towards its fit. */
#ifndef WF_VIEWS_SHADING_H
#define WF_VIEWS_SHADING_H

#include "view.h"
#include "waterfall.h"

/* A figure has at most 256 colours, so that its file is small and quick to write: this many, and greys. */
enum { FIGURE_SHADES = 232 };

typedef struct {
    shades shades;
    uint32_t colormap; /* The shades were made from this, and for this theme. */
    theme_kind theme;

    /* The rows are raised for these. */
    geometry geometry;
    double tilt_db;
    bool is_whitened;

    uint64_t stamp;  /* The waterfall had this stamp at the last fit. */
    double fitted_s; /* That was at this time. */
    bool is_sound_seen, is_fitted, is_drifting;
    double sound_seen_s; /* The first sound was seen at this time. */
} shading;

/* The picture is about to be another one, so the next fit is made at once. */
void shading_start_afresh(shading *s);

/* Follows the settings and the picture. `is_final` says that no more columns will come for the time being. */
void shading_update(shading *s, view *v, const waterfall *w, bool is_final);

typedef struct {
    double peak_db, true_peak_db; /* These are as shown, and without tilt or whitening. */
    interval range;               /* It runs from the background to the peak. */
} level_fit;

/* Returns false if there is only silence in view. */
bool shading_fit(const shading *s, const waterfall *w, level_fit *fit);

#endif
