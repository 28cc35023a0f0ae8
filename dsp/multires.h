/* The ladder of windows in multires mode: a rung for each octave, whose window is half as long as the one
 * below. */
#ifndef WF_MULTIRES_H
#define WF_MULTIRES_H

#include <wavefall/stft.h>

enum { MAX_RESOLUTIONS = 10 };

typedef struct {
    uint32_t count;
    uint32_t longest; /* the window of rung zero */
    double lowest_hz; /* where that alone counts */
} resolution_set;

/* In any other mode it has one rung. */
resolution_set wf_resolutions_of(const wf_stft_spec *spec);

/* A rung's share of the level at a frequency. The shares sum to one. */
float wf_resolution_share(const resolution_set *set, uint32_t resolution, double hz);

/* The same columns, with frames that suit a window of `size`. */
wf_grid wf_resolution_grid(const wf_stft_spec *spec, const wf_grid *grid, uint32_t size);

#endif
