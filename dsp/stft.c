/* A wf_stft checks its spec once, and runs a back end's plan for each of its bands. There is one band, or in
 * multires mode one for each resolution, and then their levels are blended. */
#include <wavefall/stft.h>

#include <assert.h>
#include <stdlib.h>

#include "backend/binding.h"
#include "multires.h"
#include "stft_checks.h"
#include "stft_params.h"

const char *const wf_mode_names[WF_MODE_COUNT] = {"standard", "reassigned", "multires"};

/* This many levels are blended at a time, which is at least a whole column. */
enum { BLENDED_LEVELS = 1 << 20 };
/* A preview of up to this many windowed samples stays on the CPU, where it takes a tenth of a millisecond. */
enum { MOST_PREVIEW_POINTS = 1 << 16 };

typedef struct {
    stft_params params;
    binding binding;
    uint32_t first_row;
    float *shares; /* If bands are blended, this has the band's share of each of its rows. */
} band;

struct wf_stft {
    wf_stft_spec spec;
    uint32_t lanes, height;
    uint32_t band_count;
    band bands[MAX_RESOLUTIONS];
    float *unblended; /* This holds one band's levels. It is NULL if nothing is blended. */
};

wf_stft_sizes wf_stft_sizes_of(const wf_stft_spec *spec)
{
    if (!spec || !is_power_of_two(spec->size, WF_MIN_FFT, WF_MAX_FFT) || spec->mode >= WF_MODE_COUNT)
        return (wf_stft_sizes){0};
    const resolution_set set = wf_resolutions_of(spec);
    wf_stft_sizes sizes = {
        .shortest = set.longest >> (set.count - 1), .longest = set.longest, .reach = set.longest};
    if (spec->mode != WF_MODE_STANDARD)
        sizes.reach += spec->size;
    return sizes;
}

static float share_of_row(const wf_stft *stft, const resolution_set *set, uint32_t resolution, uint32_t row)
{
    return wf_resolution_share(set, resolution, wf_axis_hz(&stft->spec.axis, (row + 0.5) / stft->height));
}

/* Adds the band of one resolution, unless that has no share in any row. */
static wf_status add_band(wf_stft *stft, wf_engine *engine, const resolution_set *set, uint32_t resolution)
{
    assert(stft->band_count < MAX_RESOLUTIONS);
    band *b = &stft->bands[stft->band_count];
    wf_stft_spec spec = stft->spec;
    spec.size = set->longest >> resolution;
    uint32_t first_row = 0, end_row = stft->height;
    if (set->count > 1) {
        while (first_row < end_row && share_of_row(stft, set, resolution, first_row) == 0)
            first_row++;
        while (first_row < end_row && share_of_row(stft, set, resolution, end_row - 1) == 0)
            end_row--;
        if (first_row == end_row)
            return WF_OK;
        b->shares = malloc((end_row - first_row) * sizeof *b->shares);
        if (!b->shares)
            return OUT_OF_MEMORY();
        for (uint32_t row = first_row; row < end_row; row++)
            b->shares[row - first_row] = share_of_row(stft, set, resolution, row);
        spec.unit = WF_UNIT_DB; /* Bands are blended in decibels. */
    }
    b->first_row = first_row;
    stft->band_count++;
    const wf_status status = wf_stft_params_init(&spec, first_row, end_row, &b->params);
    if (status)
        return status;
    return wf_bind(&b->binding, engine, PLAN_STFT, &b->params);
}

wf_status wf_stft_create(wf_engine *engine, const wf_stft_spec *spec, wf_stft **stft)
{
    if (!stft)
        return NULL_ARGUMENT("its result");
    *stft = NULL;
    if (!engine || !spec)
        return NULL_ARGUMENT("the engine or the spec");
    wf_status status = wf_check_stft_spec(spec);
    if (status)
        return status;
    wf_stft *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    *made = (wf_stft){.spec = *spec,
                      .lanes = wf_mix_lanes(spec->mix, spec->channels),
                      .height = spec->rows ? spec->rows : spec->size / 2 + 1};
    const resolution_set set = wf_resolutions_of(spec);
    for (uint32_t resolution = 0; resolution < set.count && !status; resolution++)
        status = add_band(made, engine, &set, resolution);
    const bool is_blended = made->band_count > 1 || (set.count > 1 && spec->unit == WF_UNIT_POWER);
    if (!status && is_blended) {
        made->unblended = malloc(BLENDED_LEVELS * sizeof *made->unblended);
        if (!made->unblended)
            status = OUT_OF_MEMORY();
    }
    if (status)
        wf_stft_destroy(made);
    else
        *stft = made;
    return status;
}

size_t wf_stft_column_size(const wf_stft *stft)
{
    if (!stft)
        return 0;
    return (size_t)stft->lanes * stft->height;
}

size_t wf_stft_fewest_columns(const wf_stft *stft, const wf_grid *grid)
{
    if (!stft || !wf_is_valid_grid(grid))
        return 0;
    return 1 + margin_columns(&stft->bands[0].params, grid);
}

static wf_status run_job(band *b, stft_job job, bool preview)
{
    const double points = (double)job.count * job.grid.frames * b->params.size * b->params.signals;
    const bool is_for_cpu =
        (preview && points <= MOST_PREVIEW_POINTS) || is_too_fine_for_gpu(&b->params, &job.grid);
    job.cancellation = wf_engine_cancellation(b->binding.engine);
    const wf_status status = is_for_cpu ? wf_run_on_cpu(&b->binding, &job) : wf_run_bound(&b->binding, &job);
    if (!status && is_cancelled(&job))
        return FAIL(WF_CANCELLED, "the analysis was cancelled");
    return status;
}

static wf_status run_band(const wf_stft *stft, band *b, stft_job job, bool preview)
{
    const stft_params *params = &b->params;
    const size_t count = job.count, height = column_size(params);
    job.grid = wf_resolution_grid(&stft->spec, &job.grid, params->size);
    if (preview) {
        const int64_t ready =
            wf_grid_ready(&job.grid, params->size * (1 + params->reassigned), job.audio.end);
        job.count = (size_t)CLAMP(ready - job.first, 0, (int64_t)count);
    }
    wf_status status = WF_OK;
    if (job.count > 0)
        status = run_job(b, job, preview);
    if (status || job.count == count)
        return status;

    /* The other columns repeat the FFT frame that ends with the audio. With a hop of a whole window,
     * reassignment keeps all the energy in that FFT frame. */
    float *newest = job.levels + job.count * height;
    const wf_grid last_frame = wf_grid_of_hop(job.audio.end - params->size / 2, params->size);
    status =
        run_job(b, (stft_job){.audio = job.audio, .grid = last_frame, .count = 1, .levels = newest}, true);
    for (size_t i = 1; i < count - job.count; i++)
        memcpy(newest + i * height, newest, height * sizeof *newest);
    return status;
}

VECTORISED static void add_shares(float *restrict lanes, size_t height, const float *restrict levels,
                                  const band *b, size_t count)
{
    const size_t rows = b->params.height;
    const float *restrict shares = b->shares;
    for (size_t i = 0; i < count; i++, lanes += height, levels += rows)
        for (size_t row = 0; row < rows; row++)
            lanes[b->first_row + row] += shares[row] * (levels[row] - FLOOR_DB);
}

static wf_status run_blended(wf_stft *stft, const stft_job *job, bool preview)
{
    const size_t column = wf_stft_column_size(stft);
    for (size_t i = 0; i < job->count * column; i++)
        job->levels[i] = FLOOR_DB;
    for (band *b = stft->bands; b < stft->bands + stft->band_count; b++) {
        const size_t most = BLENDED_LEVELS / column_size(&b->params);
        for (size_t done = 0; done < job->count; done += most) {
            const stft_job part = {.audio = job->audio,
                                   .grid = job->grid,
                                   .first = job->first + (int64_t)done,
                                   .count = MIN(most, job->count - done),
                                   .levels = stft->unblended};
            const wf_status status = run_band(stft, b, part, preview);
            if (status)
                return status;
            add_shares(job->levels + done * column, stft->height, stft->unblended, b,
                       part.count * stft->lanes);
        }
    }
    if (stft->spec.unit == WF_UNIT_POWER)
        for (size_t i = 0; i < job->count * column; i++)
            job->levels[i] = linear_power(job->levels[i]);
    return WF_OK;
}

static wf_status run(wf_stft *stft, const stft_job *job, bool preview)
{
    if (job->count > PTRDIFF_MAX / sizeof(float) / wf_stft_column_size(stft))
        return FAIL(WF_INVALID, "no array can hold %zu columns", job->count);
    const wf_status status = wf_check_stft_job(job, stft->spec.channels);
    if (status || job->count == 0)
        return status;
    if (stft->unblended)
        return run_blended(stft, job, preview);
    return run_band(stft, stft->bands, *job, preview);
}

wf_status wf_stft_run(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first, size_t count,
                      float *levels)
{
    if (!stft || !audio || !grid || (!levels && count > 0))
        return NULL_ARGUMENT("the plan, the audio, the grid or the levels");
    return run(stft,
               &(stft_job){.audio = *audio, .grid = *grid, .first = first, .count = count, .levels = levels},
               false);
}

wf_status wf_stft_preview(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first,
                          size_t count, float *levels)
{
    if (!stft || !audio || !grid || (!levels && count > 0))
        return NULL_ARGUMENT("the plan, the audio, the grid or the levels");
    return run(stft,
               &(stft_job){.audio = *audio, .grid = *grid, .first = first, .count = count, .levels = levels},
               true);
}

void wf_stft_destroy(wf_stft *stft)
{
    if (!stft)
        return;
    for (band *b = stft->bands; b < stft->bands + stft->band_count; b++) {
        wf_unbind(&b->binding);
        wf_stft_params_free(&b->params);
        free(b->shares);
    }
    free(stft->unblended);
    free(stft);
}
