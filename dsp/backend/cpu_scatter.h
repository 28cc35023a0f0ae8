/* Reassignment on the CPU: frames go in one by one, and each comes out once all that can reach it have. */
#ifndef WF_CPU_SCATTER_H
#define WF_CPU_SCATTER_H

#include "cpu_transform.h"

/* One thread's. */
typedef struct {
    const stft_params *params;
    const cpu_transform *transform;
    const float2 *twiddles;
    uint32_t worker;
    float *workspace;

    reassignment rule;
    uint32_t oldest; /* the frame of the ring that comes out next */
} scatterer;

size_t wf_scatter_workspace_floats(const stft_params *params);

/* The floats at the start of the workspace that hold a frame's spectra. */
size_t wf_scatter_spectra_floats(const stft_params *params);

/* Gives the destination of each of a frame's bins under `rule`. It uses no more of the workspace than the
 * spectra. */
void wf_scatter_locate(const scatterer *s, const float *frame, destination *destinations);

/* For one whose first five fields are set. */
void wf_scatter_begin(scatterer *s, const wf_grid *grid);

/* Takes the frame that starts at that tick, and gives the rows of the one `rule.reach` frames before it. */
void wf_scatter_frame(scatterer *s, const float *frame, int64_t start_tick, float *powers);

#endif
