/* Checks a spec once, and runs a plan for each of its windows: one, or in multires mode several that are
 * blended. */
#include <wavefall/stft.h>

#include <stdlib.h>

#include "backend/binding.h"
#include "multires.h"
#include "stft_params.h"

const char *const wf_mode_names[WF_MODE_COUNT] = {"standard", "reassigned", "multires"};

enum { BLENDED_LEVELS = 1 << 20 };      /* at a time; no fewer than a column can have */
enum { MOST_PREVIEW_POINTS = 1 << 16 }; /* windowed samples: a tenth of a millisecond on a CPU */

typedef struct {
    stft_params params;
    binding binding;
    uint32_t first_row;
    float *shares; /* of each of its rows' levels, if they are blended */
} band;

struct wf_stft {
    wf_stft_spec spec;
    uint32_t lanes, height;
    uint32_t count;
    band bands[MAX_RESOLUTIONS];
    float *unblended;
};

static bool is_valid_axis(const wf_axis *axis, double rate)
{
    if (axis->scale >= WF_SCALE_COUNT || (axis->scale == WF_SCALE_LOG && axis->low_hz == 0))
        return false;
    return axis->low_hz >= 0 && axis->low_hz < axis->high_hz && axis->high_hz <= rate / 2 && isfinite(rate);
}

static wf_status check_rows(const wf_stft_spec *spec)
{
    if (spec->mode >= WF_MODE_COUNT)
        return FAIL(WF_INVALID, "the mode is unknown");
    if (spec->rows == 0 && spec->mode != WF_MODE_STANDARD)
        return FAIL(WF_INVALID, "the %s mode needs rows", wf_mode_names[spec->mode]);
    if (spec->rows > WF_MAX_ROWS || (spec->rows > 0 && !is_valid_axis(&spec->axis, spec->rate)))
        return FAIL(WF_INVALID, "a picture needs at most %d rows and a rising axis within half the rate",
                    WF_MAX_ROWS);
    return WF_OK;
}

static wf_status check_spec(const wf_stft_spec *spec)
{
    if (spec->pool >= WF_POOL_COUNT)
        return FAIL(WF_INVALID, "the pool is unknown");
    if (spec->unit >= WF_UNIT_COUNT)
        return FAIL(WF_INVALID, "the unit is unknown");
    if (isnan(spec->max_hop) || spec->max_hop < 0)
        return FAIL(WF_INVALID, "max_hop must be zero or more");
    wf_status status = wf_check_fft_size(spec->size, WF_MIN_FFT);
    if (!status)
        status = wf_check_mix(spec->mix, spec->channels);
    if (!status)
        status = wf_check_window(spec->window);
    if (!status)
        status = check_rows(spec);
    return status;
}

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

/* Adds nothing for a rung that has no share in any row. */
static wf_status add_band(wf_stft *stft, wf_engine *engine, const resolution_set *set, uint32_t resolution)
{
    band *b = &stft->bands[stft->count];
    uint32_t end_row = set->count > 1 ? MIN(stft->height, WF_MAX_ROWS) : stft->height;
    if (set->count > 1) {
        float shares[WF_MAX_ROWS] = {0};
        for (uint32_t row = 0; row < stft->height; row++)
            shares[row] = wf_resolution_share(set, resolution,
                                              wf_axis_hz(&stft->spec.axis, (row + 0.5) / stft->height));
        while (end_row > 0 && shares[end_row - 1] == 0)
            end_row--;
        if (end_row == 0)
            return WF_OK;
        uint32_t first_row = 0;
        while (first_row + 1 < end_row && shares[first_row] == 0)
            first_row++;
        b->first_row = first_row;
        const size_t bytes = (end_row - b->first_row) * sizeof *shares;
        if (!(b->shares = malloc(bytes)))
            return OUT_OF_MEMORY();
        memcpy(b->shares, shares + b->first_row, bytes);
    }
    wf_stft_spec spec = stft->spec;
    spec.size = set->longest >> resolution;
    if (set->count > 1)
        spec.unit = WF_UNIT_DB; /* Bands are blended in decibels. */
    stft->count++;
    const wf_status status = wf_stft_params_init(&spec, b->first_row, end_row, &b->params);
    return status ? status : wf_bind(&b->binding, engine, PLAN_STFT, &b->params);
}

wf_status wf_stft_create(wf_engine *engine, const wf_stft_spec *spec, wf_stft **stft)
{
    if (!stft)
        return NULL_ARGUMENT("its result");
    *stft = NULL;
    if (!engine || !spec)
        return NULL_ARGUMENT("the engine or the spec");
    wf_status status = check_spec(spec);
    if (status)
        return status;
    wf_stft *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    *made = (wf_stft){*spec, wf_mix_lanes(spec->mix, spec->channels),
                      .height = spec->rows ? spec->rows : spec->size / 2 + 1};
    const resolution_set set = wf_resolutions_of(spec);
    for (uint32_t resolution = 0; resolution < set.count && !status; resolution++)
        status = add_band(made, engine, &set, resolution);
    const bool is_blended = made->count > 1 || (set.count > 1 && spec->unit == WF_UNIT_POWER);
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
    wf_status status = job.count ? run_job(b, job, preview) : WF_OK;
    if (status || job.count == count)
        return status;

    /* With so long a hop, reassignment keeps all of the frame's energy in it. */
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
    for (band *b = stft->bands; b < stft->bands + stft->count; b++) {
        const size_t most = BLENDED_LEVELS / column_size(&b->params);
        for (size_t done = 0; done < job->count; done += most) {
            const stft_job part = {job->audio, job->grid, job->first + (int64_t)done,
                                   MIN(most, job->count - done), .levels = stft->unblended};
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

static wf_status check_job(const wf_stft *stft, const stft_job *job)
{
    const wf_audio *audio = &job->audio;
    if (audio->channels != stft->spec.channels)
        return FAIL(WF_INVALID, "the plan is for %u channels, not %u", stft->spec.channels, audio->channels);
    if (!wf_is_valid_audio(audio))
        return FAIL(WF_INVALID,
                    "the audio has no samples, lies off the timeline or is longer than its capacity");
    if (job->grid.hop < 1 || job->grid.frames < 1)
        return FAIL(WF_INVALID, "a grid needs a hop and at least one FFT frame a column");
    if (job->count == 0)
        return WF_OK;
    if (job->count > PTRDIFF_MAX / sizeof(float) / wf_stft_column_size(stft))
        return FAIL(WF_INVALID, "no array can hold %zu columns", job->count);
    if (!wf_is_valid_column(&job->grid, job->first) ||
        !wf_is_valid_column(&job->grid, job->first + (int64_t)(job->count - 1)))
        return FAIL(WF_INVALID, "the columns lie too far from time zero");
    return WF_OK;
}

static wf_status run(wf_stft *stft, const stft_job *job, bool preview)
{
    const wf_status status = check_job(stft, job);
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
    for (band *b = stft->bands; b < stft->bands + stft->count; b++) {
        wf_unbind(&b->binding);
        wf_stft_params_free(&b->params);
        free(b->shares);
    }
    free(stft->unblended);
    free(stft);
}
