/* Multires mode has a resolution for each octave, whose window is half as long as that of the octave
 * below. */
#ifndef WF_MULTIRES_H
#define WF_MULTIRES_H

#include <wavefall/stft.h>

enum { MAX_RESOLUTIONS = 10 };

typedef struct {
    uint32_t count;
    uint32_t longest; /* This is the window of resolution zero. */
    double lowest_hz; /* Up to this frequency, only resolution zero counts. */
} resolution_set;

/* In any other mode, the set has one resolution. */
resolution_set wf_resolutions_of(const wf_stft_spec *spec);

/* Returns a resolution's share of the level at a frequency. The shares sum to one. */
float wf_resolution_share(const resolution_set *set, uint32_t resolution, double hz);

/* Returns a grid with the same columns, and with FFT frames that suit a window of `size`. */
wf_grid wf_resolution_grid(const wf_stft_spec *spec, const wf_grid *grid, uint32_t size);

#endif
