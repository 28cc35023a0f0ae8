/* Checks a spec once and works out everything about it that does not depend on the back end. */
#include <wavefall/stft.h>

#include <stdlib.h>

#include "backend/binding.h"

struct wf_stft {
    stft_recipe recipe;
    binding binding;
};

uint32_t wf_mix_lanes(wf_mix mix, uint32_t channels)
{
    return mix.kind == WF_MIX_ALL ? channels : 1;
}

float wf_mix_sample(wf_mix mix, const float *frame, uint32_t channels)
{
    if ((mix.kind == WF_MIX_MID || mix.kind == WF_MIX_SIDE) && channels > 1)
        return blend(frame[0], frame[1], mix.kind == WF_MIX_MID ? 1.0f : -1.0f);
    return usable(frame[mix.kind == WF_MIX_CHANNEL && mix.channel < channels ? mix.channel : 0]);
}

void wf_pool_levels(wf_pool pool, float *levels_db, const float *more_db, size_t count, float weight)
{
    if (weight == 0)
        memmove(levels_db, more_db, count * sizeof *levels_db);
    else if (pool == WF_POOL_MAX)
        for (size_t i = 0; i < count; i++)
            levels_db[i] = MAX(levels_db[i], more_db[i]);
    else
        for (size_t i = 0; i < count; i++)
            levels_db[i] =
                decibels((weight * exp10f(levels_db[i] / 10) + exp10f(more_db[i] / 10)) / (weight + 1));
}

static bool is_drawable(const wf_axis *axis, double rate)
{
    return axis->scale < WF_SCALE_COUNT &&
           (axis->scale == WF_SCALE_LOG ? axis->low_hz > 0.0 : axis->low_hz >= 0.0) &&
           axis->low_hz < axis->high_hz && axis->high_hz <= rate / 2.0 && isfinite(rate);
}

static wf_status check(const wf_stft_spec *spec)
{
    const wf_mix mix = spec->mix;
    if (!is_power_of_two(spec->size, WF_MIN_FFT, WF_MAX_FFT))
        return FAIL(WF_INVALID, "the FFT size must be a power of two from %d to %d", WF_MIN_FFT, WF_MAX_FFT);
    if (spec->channels < 1 || spec->channels > WF_MAX_CHANNELS)
        return FAIL(WF_INVALID, "there must be 1 to %d channels", WF_MAX_CHANNELS);
    if (spec->window.kind >= WF_WINDOW_COUNT || mix.kind > WF_MIX_CHANNEL || spec->pool >= WF_POOL_COUNT)
        return FAIL(WF_INVALID, "unknown window, mix or pool");
    if (!(spec->window.beta >= 0.0 && spec->window.beta <= WF_MAX_KAISER_BETA))
        return FAIL(WF_INVALID, "Kaiser's beta must be 0 to %d", WF_MAX_KAISER_BETA);
    if (mix.kind == WF_MIX_CHANNEL && mix.channel >= spec->channels)
        return FAIL(WF_INVALID, "there is no channel %u in %u-channel audio", mix.channel + 1,
                    spec->channels);
    if ((mix.kind == WF_MIX_MID || mix.kind == WF_MIX_SIDE) && spec->channels < 2)
        return FAIL(WF_INVALID, "mid and side need two channels");
    if (spec->rows > WF_MAX_ROWS || (spec->rows && !is_drawable(&spec->axis, spec->rate)))
        return FAIL(WF_INVALID, "a picture needs at most %d rows and a rising axis within half the rate",
                    WF_MAX_ROWS);
    return WF_OK;
}

/* Every bin whose centre is on the axis goes to exactly one row. */
static void divide_axis(const wf_stft_spec *spec, row_bins *rows)
{
    const double bins_per_hz = spec->size / spec->rate;
    const double slack = 1e-6; /* a bin on a boundary stays on the same side despite rounding */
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

static wf_status write_recipe(const wf_stft_spec *spec, stft_recipe *recipe)
{
    const wf_mix_kind mix = spec->mix.kind;
    const uint32_t bins = spec->size / 2 + 1;
    *recipe = (stft_recipe){
        .size = spec->size,
        .bins = bins,
        .channels = spec->channels,
        .first_channel = mix == WF_MIX_CHANNEL ? spec->mix.channel : 0,
        .sign = mix == WF_MIX_MID    ? 1.0f
                : mix == WF_MIX_SIDE ? -1.0f
                                     : 0.0f,
        .signals = mix == WF_MIX_ALL || mix == WF_MIX_MAX ? spec->channels : 1,
        .lanes = wf_mix_lanes(spec->mix, spec->channels),
        .height = spec->rows ? spec->rows : bins,
        .mean = spec->pool == WF_POOL_MEAN,
        .rows_are_bins = spec->rows == 0,
        .resident_frames = MAX(spec->resident_frames, 0),
    };
    recipe->window = malloc(recipe->size * sizeof *recipe->window);
    recipe->rows = malloc(recipe->height * sizeof *recipe->rows);
    if (!recipe->window || !recipe->rows)
        return OUT_OF_MEMORY();

    wf_window_fill(spec->window, spec->size, recipe->window);
    if (spec->rows)
        divide_axis(spec, recipe->rows);
    else
        for (uint32_t bin = 0; bin < bins; bin++)
            recipe->rows[bin] = (row_bins){.first = bin, .count = 1};
    return WF_OK;
}

wf_status wf_stft_create(wf_engine *engine, const wf_stft_spec *spec, wf_stft **stft)
{
    *stft = NULL;
    wf_status status = check(spec);
    if (status)
        return status;
    wf_stft *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    status = write_recipe(spec, &made->recipe);
    if (!status)
        status = wf_bind(&made->binding, engine, PLAN_STFT, &made->recipe);
    if (status)
        wf_stft_destroy(made);
    else
        *stft = made;
    return status;
}

size_t wf_stft_column_size(const wf_stft *stft)
{
    return column_size(&stft->recipe);
}

wf_status wf_stft_run(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first, size_t count,
                      float *levels_db)
{
    if (audio->channels != stft->recipe.channels)
        return FAIL(WF_INVALID, "the plan is for %u channels, not %u", stft->recipe.channels,
                    audio->channels);
    if (audio->first < 0 || audio->capacity < 1 || audio->end - audio->first > audio->capacity)
        return FAIL(WF_INVALID, "the audio starts before time zero or is longer than its capacity");
    if (grid->hop < 1 || grid->frames < 1)
        return FAIL(WF_INVALID, "a grid needs a hop and at least one frame a column");
    stft_job job = {.audio = *audio, .grid = *grid, .first = first, .count = count};
    job.levels_db = levels_db;
    return count ? wf_run_bound(&stft->binding, &job) : WF_OK;
}

void wf_stft_destroy(wf_stft *stft)
{
    if (!stft)
        return;
    wf_unbind(&stft->binding);
    free(stft->recipe.window);
    free(stft->recipe.rows);
    free(stft);
}
