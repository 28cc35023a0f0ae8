/* A grid says where FFT frames and the columns of a picture lie in time. Every "frame" in this header is an
 * FFT frame. These functions are safe from any thread. */
#ifndef WAVEFALL_GRID_H
#define WAVEFALL_GRID_H

#include <stdint.h>

#include <wavefall/api.h>

/* Grids count in ticks, which are fractions of a sample, so that columns can have any width and never drift.
 */
#define WF_TICKS_PER_SAMPLE (INT64_C(1) << 20)

/* FFT frame f is centred on the sample that holds tick origin + f * hop. Column c pools `frames` FFT frames,
 * from number c * frames on. The numbers of both may be negative. A column that reaches further than
 * WF_MAX_POSITION samples from zero or from the origin, or is wider than a sixteenth of that, is a bad
 * argument. */
typedef struct {
    int64_t origin;  /* This is in ticks. */
    int64_t hop;     /* This is at least one tick. */
    uint32_t frames; /* This is at least one. */
} wf_grid;

/* Returns the grid with one FFT frame in each column, centred on samples first, first + hop, first + 2 hop
 * and so on. Bad arguments give all zeros, which every plan refuses. */
WF_API wf_grid wf_grid_of_hop(int64_t first, int64_t hop);

/* Returns the grid whose columns are `span` samples wide, from sample `start` on. Each has the same number of
 * evenly spread FFT frames: the fewest that keeps them at most `max_hop` samples apart. The span and the hop
 * must be above zero. Bad arguments give all zeros. */
WF_API wf_grid wf_grid_of_span(double start, double span, double max_hop);

/* Returns how many columns, from column zero on, it takes to reach sample `end`. */
WF_API int64_t wf_grid_columns(const wf_grid *grid, int64_t end);

/* Returns the width of a column in samples, or zero for a bad grid. */
WF_API double wf_grid_span(const wf_grid *grid);

/* Returns the sample in the middle of a column. */
WF_API int64_t wf_grid_centre(const wf_grid *grid, int64_t column);

/* These return the first sample that a column reads with FFT size `size`, and the one after its last. */
WF_API int64_t wf_grid_first_sample(const wf_grid *grid, uint32_t size, int64_t column);
WF_API int64_t wf_grid_end_sample(const wf_grid *grid, uint32_t size, int64_t column);

/* Returns the first column that reads sample `end` or a later one. The columns before it are final once the
 * audio reaches `end`. */
WF_API int64_t wf_grid_ready(const wf_grid *grid, uint32_t size, int64_t end);

#endif
