#include <wavefall/grid.h>

#include <math.h>

#include "backend/backend.h"

_Static_assert(WF_TICKS_PER_SAMPLE >> TICK_BITS == 1, "the kernels count in the same ticks");

wf_grid wf_grid_of_hop(int64_t first, int64_t hop)
{
    return (wf_grid){first * WF_TICKS_PER_SAMPLE, hop * WF_TICKS_PER_SAMPLE, 1};
}

wf_grid wf_grid_of_span(double start, double span, double max_hop)
{
    const double frames = fmin(ceil(span / max_hop), UINT32_MAX);
    /* Rounded up, so that columns meant to cover some audio reach its end, and so that shorter windows can
     * divide it. */
    const int64_t unit = span / frames > WF_MIN_FFT / 4.0 ? 64 : 1;
    const int64_t hop = (int64_t)ceil(span / frames * WF_TICKS_PER_SAMPLE / (double)unit) * unit;
    return (wf_grid){llround(start * WF_TICKS_PER_SAMPLE) + hop / 2, hop, (uint32_t)frames};
}

double wf_grid_span(const wf_grid *grid)
{
    return (double)grid->hop * grid->frames / WF_TICKS_PER_SAMPLE;
}

int64_t wf_grid_centre(const wf_grid *grid, int64_t column)
{
    return (frame_start_tick(grid, 0, column * grid->frames) + grid->hop * (grid->frames - 1) / 2) >>
           TICK_BITS;
}

int64_t wf_grid_first_sample(const wf_grid *grid, uint32_t size, int64_t column)
{
    return frame_start(grid, size, column * grid->frames);
}

int64_t wf_grid_end_sample(const wf_grid *grid, uint32_t size, int64_t column)
{
    return frame_start(grid, size, (column + 1) * grid->frames - 1) + size;
}

int64_t wf_grid_columns(const wf_grid *grid, int64_t end)
{
    return -floor_div(grid->origin - grid->hop / 2 - end * WF_TICKS_PER_SAMPLE, grid->hop * grid->frames);
}

int64_t wf_grid_ready(const wf_grid *grid, uint32_t size, int64_t end)
{
    const int64_t last_centre = (end - size / 2 + 1) * WF_TICKS_PER_SAMPLE - 1;
    return floor_div(floor_div(last_centre - grid->origin, grid->hop) + 1, grid->frames);
}
