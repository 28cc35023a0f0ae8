#include "cpu_scatter.h"

#include <assert.h>

#include "cpu_loops.h"

enum { BLOCK = 256 };

/* The workspace holds real and imaginary parts for each window, then the mirrored points, then the ring of
 * FFT frames. */
static size_t part_floats(const stft_params *params)
{
    return CEIL_DIV((size_t)params->bins, 16) * 16;
}

size_t wf_scatter_spectra_floats(const stft_params *params)
{
    return (2 * WINDOWS + 2) * part_floats(params);
}

static float *ring_of(const scatterer *s)
{
    return s->workspace + wf_scatter_spectra_floats(s->params);
}

size_t wf_scatter_workspace_floats(const stft_params *params)
{
    const size_t frames = (size_t)cpu_frames_per_window(params->size) + 1;
    return wf_scatter_spectra_floats(params) + CEIL_DIV(frames * params->width, 16) * 16;
}

void wf_scatter_begin(scatterer *s, const wf_grid *grid)
{
    assert(!is_interpolated(s->params, grid));
    s->rule = wf_reassignment_on(s->params, grid);
    s->oldest = 0;
    memset(ring_of(s), 0, (2 * (size_t)s->rule.reach + 1) * s->rule.rows * sizeof(float));
}

VECTORISED static void unpack_bins(float *restrict re, float *restrict im, const float2 *restrict packed,
                                   const float2 *restrict twiddles, float2 *restrict images, size_t points)
{
    mirror_points(images, packed, points);
    for (size_t k = 0; k < points / 2; k++) {
        float2 low = packed[k], high = images[k];
        unpack(&low, &high, twiddles[k]);
        re[k] = low.x;
        im[k] = low.y;
        images[k] = high;
    }
    for (size_t k = 0; k < points / 2; k++) {
        re[points - k] = images[k].x;
        im[points - k] = -images[k].y;
    }
    re[points / 2] = 2 * packed[points / 2].x;
    im[points / 2] = -2 * packed[points / 2].y;
}

/* Returns a bin under one of the windows, given the address of its first real part. */
INLINE float2 spectrum_at(const float *bin, size_t pitch, size_t window)
{
    return COMPLEX(bin[2 * window * pitch], bin[(2 * window + 1) * pitch]);
}

VECTORISED static void scatter_bins(float *restrict ring, const float *restrict parts, size_t pitch,
                                    int32_t bins, float lag, reassignment rule, int32_t oldest)
{
    const int32_t frames = 2 * rule.reach + 1;
    for (int32_t first = 0; first < bins; first += BLOCK, parts += BLOCK) {
        const int32_t count = MIN(bins - first, BLOCK);
        int32_t cells[BLOCK];
        float powers[BLOCK];
        for (int32_t i = 0; i < count; i++) {
            const float *p = parts + i;
            const int32_t bin = first + i;
            const deposit d = reassign(spectrum_at(p, pitch, PLAIN), spectrum_at(p, pitch, SLOPED),
                                       spectrum_at(p, pitch, RAMPED), (float)bin,
                                       (bin == 0) | (bin == bins - 1), lag, rule);
            const int32_t frame = oldest + rule.reach + d.step;
            cells[i] = (frame < frames ? frame : frame - frames) * (int32_t)rule.rows + d.row;
            powers[i] = d.power;
        }
        for (int32_t i = 0; i < count; i++)
            ring[cells[i]] += powers[i];
    }
}

static void transform_frame(const scatterer *s, const float *frame)
{
    const stft_params *params = s->params;
    const size_t size = params->size, pitch = part_floats(params);
    float *parts = s->workspace;
    for (size_t w = 0; w < WINDOWS; w++) {
        wf_cpu_window((float *)wf_cpu_transform_input(s->transform, s->worker), frame,
                      params->window + w * size, size, 0, 0, 1);
        unpack_bins(parts + 2 * w * pitch, parts + (2 * w + 1) * pitch,
                    wf_cpu_transform_run(s->transform, s->worker), s->twiddles,
                    (float2 *)(parts + 2 * pitch * WINDOWS), size / 2);
    }
}

VECTORISED static void locate_bins(destination *restrict destinations, const float *restrict parts,
                                   size_t pitch, int32_t bins, reassignment rule)
{
    for (int32_t bin = 0; bin < bins; bin++) {
        const float *p = parts + bin;
        destinations[bin] =
            locate(spectrum_at(p, pitch, PLAIN), spectrum_at(p, pitch, SLOPED), spectrum_at(p, pitch, RAMPED),
                   (float)bin, (bin == 0) | (bin == bins - 1), rule);
    }
}

void wf_scatter_locate(const scatterer *s, const float *frame, destination *destinations)
{
    transform_frame(s, frame);
    locate_bins(destinations, s->workspace, part_floats(s->params), (int32_t)s->params->bins, s->rule);
}

void wf_scatter_frame(scatterer *s, const float *frame, int64_t start_tick, float *powers)
{
    const stft_params *params = s->params;
    float *oldest = ring_of(s) + (size_t)s->oldest * params->width;
    transform_frame(s, frame);
    scatter_bins(ring_of(s), s->workspace, part_floats(params), (int32_t)params->bins,
                 frame_lag((uint64_t)start_tick, s->rule), s->rule, (int32_t)s->oldest);
    memcpy(powers, oldest, params->width * sizeof *powers);
    memset(oldest, 0, params->width * sizeof *oldest);
    s->oldest = (s->oldest + 1) % (2 * (uint32_t)s->rule.reach + 1);
}
