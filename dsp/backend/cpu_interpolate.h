/* An interpolator does reassignment on a grid with too many FFT frames to transform. It transforms only key
 * frames, which are FFT frames a fixed share of a window apart. From one to the next, each bin's time, row
 * and power are interpolated linearly, which stands for all the FFT frames between them. So a click stays in
 * one FFT frame, a tone stays unbroken, and each has the level that transforming every FFT frame would
 * give. */
#ifndef WF_CPU_INTERPOLATE_H
#define WF_CPU_INTERPOLATE_H

#include "cpu_scatter.h"

/* Each thread has its own interpolator. It sums power in time slots, a block of them at a time. A slot is an
 * FFT frame of the grid, or a sample where FFT frames are no more than a sample apart. */
typedef struct {
    scatterer scatterer;
    const stft_job *job;
    uint32_t signal;

    int64_t key_hop;    /* Key frames are this many samples apart. */
    int64_t slot_ticks; /* A slot is this wide. */
    int64_t first_slot; /* The block starts at this slot. */
    int32_t slots;      /* The block has this many slots. */
} interpolator;

size_t wf_interpolate_workspace_floats(const stft_params *params);

/* Takes a scatterer whose fields up to `workspace` are set, and uses that workspace. */
interpolator wf_interpolator_of(scatterer s, const stft_job *job, uint32_t signal);

/* Writes the rows of an FFT frame. Those after it, up to `end_frame`, are expected to be asked for next. */
void wf_interpolate_frame(interpolator *in, int64_t frame, int64_t end_frame, float *powers);

#endif
