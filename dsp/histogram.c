/* A wf_histogram checks its spec, and works out the points that a back end counts. */
#include <wavefall/histogram.h>

#include <stdlib.h>

#include "backend/binding.h"
#include "stft_checks.h"
#include "stft_params.h"

struct wf_histogram {
    histogram_params params;
    binding binding;
    uint32_t most_points; /* No column has more. */
};

static wf_stft_spec stft_spec_of(const wf_histogram_spec *spec)
{
    return (wf_stft_spec){.size = spec->size,
                          .channels = spec->channels,
                          .window = spec->window,
                          .mix = spec->mix,
                          .rows = spec->columns,
                          .axis = spec->axis,
                          .rate = spec->rate,
                          .resident_frames = spec->resident_frames};
}

static wf_status check_spec(const wf_histogram_spec *spec)
{
    if (spec->columns < 1 || spec->columns > WF_MAX_ROWS || spec->rows < 1 || spec->rows > WF_MAX_ROWS)
        return FAIL(WF_INVALID, "a histogram needs 1 to %d columns and rows", WF_MAX_ROWS);
    if (!(spec->low_db >= -1000 && spec->high_db - spec->low_db >= 0.001 && spec->high_db <= 1000))
        return FAIL(WF_INVALID, "a histogram needs rising levels from -1000 to 1000 dB");
    const wf_stft_spec spectrum = stft_spec_of(spec);
    const wf_status status = wf_check_stft_spec(&spectrum);
    if (!status && (uint64_t)wf_mix_lanes(spec->mix, spec->channels) * spec->columns * spec->rows >
                       WF_MAX_HISTOGRAM_CELLS)
        return FAIL(WF_INVALID, "a histogram can have up to %d cells", WF_MAX_HISTOGRAM_CELLS);
    return status;
}

static wf_status place_points(wf_histogram *h, const wf_stft_spec *spec)
{
    histogram_params *params = &h->params;
    row_bins *columns = malloc(spec->rows * sizeof *columns);
    params->first_points = malloc((spec->rows + 1) * sizeof *params->first_points);
    params->points = malloc((spec->size / 2 + 1 + spec->rows) * sizeof *params->points);
    if (!columns || !params->first_points || !params->points) {
        free(columns);
        return OUT_OF_MEMORY();
    }
    wf_divide_axis(spec, columns);
    uint32_t count = 0;
    for (uint32_t column = 0; column < spec->rows; column++) {
        const row_bins bins = columns[column];
        const uint32_t points = MAX(bins.count, 1);
        params->first_points[column] = count;
        for (uint32_t i = 0; i < points; i++)
            params->points[count++] =
                (histogram_point){.bin = bins.first + i, .column = column, .fraction = bins.fraction};
        h->most_points = MAX(h->most_points, points);
    }
    params->first_points[spec->rows] = params->rule.points = count;
    free(columns);
    return WF_OK;
}

static wf_status prepare(wf_histogram *h, wf_engine *engine, const wf_histogram_spec *spec)
{
    wf_stft_spec spectrum = stft_spec_of(spec);
    histogram_params *params = &h->params;
    params->rule = (histogram_rule){.columns = spec->columns,
                                    .rows = spec->rows,
                                    .lanes = wf_mix_lanes(spec->mix, spec->channels),
                                    .bins = spec->size / 2 + 1,
                                    .merged = spec->mix.kind == WF_MIX_MAX ? spec->channels : 1,
                                    .low_db = (float)spec->low_db,
                                    .rows_per_db = (float)(spec->rows / (spec->high_db - spec->low_db))};
    wf_status status = place_points(h, &spectrum);

    spectrum.rows = 0;
    if (spectrum.mix.kind == WF_MIX_MAX)
        spectrum.mix.kind = WF_MIX_ALL;
    if (!status)
        status = wf_stft_params_init(&spectrum, 0, params->rule.bins, &params->spectra);
    if (!status)
        status = wf_bind(&h->binding, engine, PLAN_HISTOGRAM, params);
    return status;
}

wf_status wf_histogram_create(wf_engine *engine, const wf_histogram_spec *spec, wf_histogram **histogram)
{
    if (!histogram)
        return NULL_ARGUMENT("its result");
    *histogram = NULL;
    if (!engine || !spec)
        return NULL_ARGUMENT("the engine or the spec");
    wf_status status = check_spec(spec);
    if (status)
        return status;
    wf_histogram *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    status = prepare(made, engine, spec);
    if (status)
        wf_histogram_destroy(made);
    else
        *histogram = made;
    return status;
}

size_t wf_histogram_cells(const wf_histogram *histogram)
{
    return histogram ? cell_count(&histogram->params) : 0;
}

uint32_t wf_histogram_points(const wf_histogram *histogram, uint32_t column)
{
    if (!histogram || column >= histogram->params.rule.columns)
        return 0;
    return histogram->params.first_points[column + 1] - histogram->params.first_points[column];
}

size_t wf_histogram_most_frames(const wf_histogram *histogram)
{
    return histogram ? UINT32_MAX / histogram->most_points : 0;
}

wf_status wf_histogram_run(wf_histogram *histogram, const wf_audio *audio, const wf_grid *grid, int64_t first,
                           size_t count, uint32_t *counts)
{
    if (!histogram || !audio || !grid || !counts)
        return NULL_ARGUMENT("the plan, the audio, the grid or the counts");
    if (grid->frames != 1)
        return FAIL(WF_INVALID, "a histogram needs a grid with one FFT frame a column");
    if (count > wf_histogram_most_frames(histogram))
        return FAIL(WF_INVALID, "this histogram can count up to %zu FFT frames at a time",
                    wf_histogram_most_frames(histogram));
    histogram_job job = {.frames = {.audio = *audio,
                                    .grid = *grid,
                                    .first = first,
                                    .count = count,
                                    .cancellation = wf_engine_cancellation(histogram->binding.engine)}};
    job.counts = counts;
    wf_status status = wf_check_stft_job(&job.frames, histogram->params.spectra.channels);
    if (!status)
        status = wf_run_bound(&histogram->binding, &job);
    if (!status && is_cancelled(&job.frames))
        return FAIL(WF_CANCELLED, "the analysis was cancelled");
    return status;
}

void wf_histogram_destroy(wf_histogram *histogram)
{
    if (!histogram)
        return;
    wf_unbind(&histogram->binding);
    wf_stft_params_free(&histogram->params.spectra);
    free(histogram->params.points);
    free(histogram->params.first_points);
    free(histogram);
}
