/* A scatterer does reassignment on the CPU. FFT frames go in one by one, and each comes out once all those
 * that can move energy into it have gone in. */
#ifndef WF_CPU_SCATTER_H
#define WF_CPU_SCATTER_H

#include "cpu_transform.h"

/* Each thread has its own scatterer. */
typedef struct {
    const stft_params *params;
    const cpu_transform *transform;
    const float2 *twiddles;
    uint32_t worker;
    float *workspace;

    reassignment rule;
    uint32_t oldest; /* This FFT frame of the ring comes out next. */
} scatterer;

size_t wf_scatter_workspace_floats(const stft_params *params);

/* Returns how many floats at the start of the workspace hold an FFT frame's spectra. */
size_t wf_scatter_spectra_floats(const stft_params *params);

/* Writes the destination of each of an FFT frame's bins under `rule`. It uses no more of the workspace than
 * the spectra. */
void wf_scatter_locate(const scatterer *s, const float *frame, destination *destinations);

/* Prepares a scatterer whose fields up to `workspace` are set. */
void wf_scatter_begin(scatterer *s, const wf_grid *grid);

/* Takes the FFT frame that starts at that tick, and writes the rows of the one that is `rule.reach` before
 * it. */
void wf_scatter_frame(scatterer *s, const float *frame, int64_t start_tick, float *powers);

#endif
