/* Reassignment on a grid with too many frames to transform. Only key frames, a fixed share of a window apart,
 * are transformed. From one to the next, each bin's time, row and power are interpolated linearly, which
 * stands for all the frames between them. So a click stays in one frame, a tone stays unbroken,
 * and each has the level that transforming every frame would give. */
#ifndef WF_CPU_INTERPOLATE_H
#define WF_CPU_INTERPOLATE_H

#include "cpu_scatter.h"

/* One thread's. Power is summed in time slots, a block of them at a time. A slot is a frame of the grid, or
 * a sample where frames are no more than a sample apart. */
typedef struct {
    scatterer scatterer;
    const stft_job *job;
    uint32_t signal;

    int64_t key_hop;    /* in samples */
    int64_t slot_ticks; /* the width of a slot */
    int64_t first_slot; /* of the block */
    int32_t slots;      /* in the block */
} interpolator;

size_t wf_interpolate_workspace_floats(const stft_params *params);

/* Takes a scatterer whose first five fields are set, and uses its workspace. */
interpolator wf_interpolator_of(scatterer s, const stft_job *job, uint32_t signal);

/* Gives the rows of a frame. Those after it, up to `end_frame`, are expected to be asked for next. */
void wf_interpolate_frame(interpolator *in, int64_t frame, int64_t end_frame, float *powers);

#endif
