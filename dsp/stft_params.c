#include "stft_params.h"

#include <assert.h>
#include <stdlib.h>

void wf_divide_axis(const wf_stft_spec *spec, row_bins *rows)
{
    const double bins_per_hz = spec->size / spec->rate;
    /* This keeps a bin that lies on a boundary on one side of it, despite rounding. */
    const double slack = 1e-6;
    const uint32_t last_bin = spec->size / 2;
    uint32_t first = (uint32_t)ceil(spec->axis.low_hz * bins_per_hz - slack);
    for (uint32_t row = 0; row < spec->rows; row++) {
        const double top = wf_axis_hz(&spec->axis, (row + 1.0) / spec->rows) * bins_per_hz;
        const double past = row + 1 < spec->rows ? ceil(top - slack) : floor(top + slack) + 1.0;
        const uint32_t end = CLAMP((uint32_t)past, first, last_bin + 1);
        if (end > first) {
            rows[row] = (row_bins){.first = first, .count = end - first};
        } else {
            const double centre = wf_axis_hz(&spec->axis, (row + 0.5) / spec->rows) * bins_per_hz;
            const uint32_t below = MIN((uint32_t)centre, last_bin - 1);
            rows[row] = (row_bins){.first = below, .fraction = (float)(centre - below)};
        }
        first = end;
    }
}

static void map_rows(const wf_stft_spec *spec, reassignment *r)
{
    const wf_axis *axis = &spec->axis;
    const double bins_per_hz = spec->size / spec->rate, low = axis->low_hz * bins_per_hz;
    const double span = axis->high_hz * bins_per_hz - low,
                 corner = wf_scale_corner_hz(axis->scale) * bins_per_hz;
    double bend = 0;
    if (axis->scale != WF_SCALE_LINEAR)
        bend = 1 / (low + corner);
    /* Over a narrow range log(1 + x) is x / (1 + x / 2), which loses less to rounding. */
    r->logarithmic = axis->scale != WF_SCALE_BARK && bend * span > 0.02;
    if (!r->logarithmic && axis->scale != WF_SCALE_BARK)
        bend /= 2;
    /* A round frequency often lies on the line between two rows, and must not be split by rounding. */
    const double slack = fmin(0.02 * (wf_axis_hz(axis, 1.0 / spec->rows) * bins_per_hz - low), 0.002);
    r->origin = (float)(low - slack);
    r->bend = (float)bend;
    r->gain = (float)(spec->rows / (r->logarithmic ? log2(1 + bend * span) : span / (1 + bend * span)));
    r->rows = spec->rows;
}

/* A step at a window's ends is an impulse in its slope, and an impulse has the same gain at every frequency.
 * So every other component, however distant, moves a tone's instantaneous frequency, and so does the tone's
 * own negative-frequency image. Above this share of the peak, the step spreads a low tone over several rows.
 */
#define HIGHEST_STEP 0.01f

/* Hann is Hamming without the step, and has the narrowest main lobe of the windows that have none. */
wf_window wf_stft_window_of(const wf_stft_spec *spec)
{
    if (!spec || !wf_is_valid_window(spec->window))
        return (wf_window){.kind = WF_WINDOW_HANN};
    float weights[WF_MIN_FFT];
    wf_window_fill(spec->window, WF_MIN_FFT, weights);
    if (spec->mode == WF_MODE_REASSIGNED && weights[0] > HIGHEST_STEP * weights[WF_MIN_FFT / 2])
        return (wf_window){.kind = WF_WINDOW_HANN};
    return spec->window;
}

static void fill_reassignment_windows(const wf_stft_spec *spec, stft_params *params)
{
    const size_t size = spec->size;
    float *plain = params->window, *sloped = plain + SLOPED * size, *ramped = plain + RAMPED * size;
    const wf_window window = wf_stft_window_of(spec);
    wf_window_fill(window, spec->size, plain);
    wf_window_fill_slope(window, spec->size, sloped);
    double squares = 0;
    for (size_t i = 0; i < size; i++) {
        sloped[i] *= (float)((double)size / (2 * M_PI));
        ramped[i] = plain[i] * ((float)i / (float)size - 0.5f);
        squares += (double)plain[i] * (double)plain[i];
    }
    params->reassignment.weight = (float)(1 / ((double)size * squares));
}

reassignment wf_reassignment_on(const stft_params *params, const wf_grid *grid)
{
    assert(!is_too_fine_for_gpu(params, grid));
    const double hop = (double)grid->hop / WF_TICKS_PER_SAMPLE, frames = frames_per_window(params, grid);
    reassignment r = params->reassignment;
    r.frames_per_window = (float)frames;
    r.lag_per_sample = hop > 1 ? (float)(1 / hop) : 0;
    r.limit = (float)(frames / 2);
    r.reach = (int32_t)(frames / 2);
    return r;
}

wf_status wf_stft_params_init(const wf_stft_spec *spec, uint32_t first_row, uint32_t end_row,
                              stft_params *params)
{
    const wf_mix_kind mix = spec->mix.kind;
    const uint32_t bins = spec->size / 2 + 1, all_rows = spec->rows ? spec->rows : bins;
    assert(first_row < end_row && end_row <= all_rows);
    const bool reassigned = spec->mode == WF_MODE_REASSIGNED;
    *params = (stft_params){
        .size = spec->size,
        .bins = bins,
        .channels = spec->channels,
        .first_channel = mix == WF_MIX_CHANNEL ? spec->mix.channel : 0,
        .sign = mix_sign(mix),
        .signals = wf_mix_keeps_channels(spec->mix) ? spec->channels : 1,
        .lanes = wf_mix_lanes(spec->mix, spec->channels),
        .width = reassigned ? spec->rows : bins,
        .height = end_row - first_row,
        .reassigned = reassigned,
        .mean = spec->pool == WF_POOL_MEAN,
        .rows_are_bins = spec->rows == 0,
        .in_db = spec->unit == WF_UNIT_DB,
        .resident_frames = MAX(spec->resident_frames, 0),
    };
    params->window = malloc(sizeof *params->window * params->size * window_count(params));
    params->rows = malloc(all_rows * sizeof *params->rows);
    if (!params->window || !params->rows)
        return OUT_OF_MEMORY();

    if (reassigned) {
        fill_reassignment_windows(spec, params);
        map_rows(spec, &params->reassignment);
    } else {
        wf_window_fill(spec->window, spec->size, params->window);
    }
    if (spec->rows && !reassigned)
        wf_divide_axis(spec, params->rows);
    else
        for (uint32_t row = 0; row < all_rows; row++)
            params->rows[row] = (row_bins){.first = row, .count = 1};
    memmove(params->rows, params->rows + first_row, params->height * sizeof *params->rows);
    return WF_OK;
}

void wf_stft_params_free(stft_params *params)
{
    free(params->window);
    free(params->rows);
}
