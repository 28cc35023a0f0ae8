/* Where frames and columns lie in time. These functions are safe from any thread. */
#ifndef WAVEFALL_GRID_H
#define WAVEFALL_GRID_H

#include <stdint.h>

/* Grids count in fractions of a sample, so that columns can have any width and yet never drift. */
#define WF_TICKS_PER_SAMPLE (INT64_C(1) << 20)

/* Frame f is centred on the sample that holds tick origin + f * hop. Column c pools `frames` frames, from
 * frame c * frames on. Frames and columns may be negative. */
typedef struct {
    int64_t origin;
    int64_t hop;
    uint32_t frames;
} wf_grid;

/* One frame a column, centred on samples first, first + hop, first + 2 hop, ... */
wf_grid wf_grid_of_hop(int64_t first, int64_t hop);

/* Columns `span` samples wide from sample `start` on. Each has the same number of evenly spread frames: the
 * fewest that keeps them at most `max_hop` samples apart. */
wf_grid wf_grid_of_span(double start, double span, double max_hop);

/* How many columns of that grid it takes to reach sample `end`. */
int64_t wf_grid_columns(const wf_grid *grid, int64_t end);

/* The width of a column in samples. */
double wf_grid_span(const wf_grid *grid);

/* The sample in the middle of a column. */
int64_t wf_grid_centre(const wf_grid *grid, int64_t column);

/* The first sample that a column reads with FFT size `size`, and the one after its last. */
int64_t wf_grid_first_sample(const wf_grid *grid, uint32_t size, int64_t column);
int64_t wf_grid_end_sample(const wf_grid *grid, uint32_t size, int64_t column);

/* The first column that reads sample `end` or a later one: those before it are final once audio reaches
 * `end`. */
int64_t wf_grid_ready(const wf_grid *grid, uint32_t size, int64_t end);

#endif
