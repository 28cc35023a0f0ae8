#include <wavefall/grid.h>

#include <math.h>

#include "backend/backend.h"

_Static_assert(WF_TICKS_PER_SAMPLE >> TICK_BITS == 1, "the kernels count in the same ticks");

wf_grid wf_grid_of_hop(int64_t first, int64_t hop)
{
    if (!is_valid_time((double)first) || hop < 1 || hop > WF_MAX_POSITION)
        return (wf_grid){0};
    return (wf_grid){.origin = first * WF_TICKS_PER_SAMPLE, .hop = hop * WF_TICKS_PER_SAMPLE, .frames = 1};
}

wf_grid wf_grid_of_span(double start, double span, double max_hop)
{
    const bool is_valid = span > 0 && max_hop > 0 && is_valid_time(fabs(start) + span);
    if (!is_valid)
        return (wf_grid){0};
    const double frames = CLAMP(ceil(span / max_hop), 1, UINT32_MAX);
    /* The hop is rounded up, so that columns which are meant to cover some audio reach its end, and so that
     * shorter windows can divide it. */
    const int64_t unit = span / frames > WF_MIN_FFT / 4.0 ? 64 : 1;
    const int64_t hop = (int64_t)ceil(span / frames * WF_TICKS_PER_SAMPLE / (double)unit) * unit;
    return (wf_grid){
        .origin = llround(start * WF_TICKS_PER_SAMPLE) + hop / 2, .hop = hop, .frames = (uint32_t)frames};
}

double wf_grid_span(const wf_grid *grid)
{
    if (!wf_is_valid_grid(grid))
        return 0;
    return (double)grid->hop * grid->frames / WF_TICKS_PER_SAMPLE;
}

int64_t wf_grid_centre(const wf_grid *grid, int64_t column)
{
    if (!wf_is_valid_column(grid, column))
        return 0;
    return (frame_start_tick(grid, 0, column * grid->frames) + grid->hop * (grid->frames - 1) / 2) >>
           TICK_BITS;
}

int64_t wf_grid_first_sample(const wf_grid *grid, uint32_t size, int64_t column)
{
    if (!wf_is_valid_column(grid, column))
        return 0;
    return frame_start(grid, size, column * grid->frames);
}

int64_t wf_grid_end_sample(const wf_grid *grid, uint32_t size, int64_t column)
{
    if (!wf_is_valid_column(grid, column))
        return 0;
    return frame_start(grid, size, (column + 1) * grid->frames - 1) + size;
}

static bool is_on_grid(const wf_grid *grid, int64_t sample)
{
    return wf_is_valid_grid(grid) && is_valid_time((double)sample) &&
           is_valid_time((double)sample - (double)grid->origin / WF_TICKS_PER_SAMPLE);
}

int64_t wf_grid_columns(const wf_grid *grid, int64_t end)
{
    if (!is_on_grid(grid, end))
        return 0;
    return -floor_div(grid->origin - grid->hop / 2 - end * WF_TICKS_PER_SAMPLE, grid->hop * grid->frames);
}

int64_t wf_grid_ready(const wf_grid *grid, uint32_t size, int64_t end)
{
    if (!is_on_grid(grid, end))
        return 0;
    const int64_t last_centre = (end - size / 2 + 1) * WF_TICKS_PER_SAMPLE - 1;
    return floor_div(floor_div(last_centre - grid->origin, grid->hop) + 1, grid->frames);
}
