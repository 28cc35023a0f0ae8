#include "average.h"

#include <math.h>
#include <stdlib.h>

#include "failure.h"
#include "levels.h"

enum { GEOMETRIC_FRAMES = 4 }; /* are averaged in power first */

uint32_t wf_size_for(double samples)
{
    return (uint32_t)CLAMP(exp2(ceil(log2(samples))), WF_MIN_FFT, WF_MAX_FFT);
}

double wf_power_db(double power)
{
    return fmax(10 * log10(power), (double)WF_FLOOR_DB);
}

wf_status wf_average_open(average *a, wf_engine *engine, const wf_stft_spec *spec, averaging how)
{
    *a = (average){how, engine, *spec, .bins = how.size / 2 + 1,
                   .lanes = wf_mix_lanes(spec->mix, spec->channels)};
    a->spec.size = how.size;
    a->spec.window = how.window;
    a->spec.pool = WF_POOL_MEAN;
    a->grid = (wf_grid){how.size / 2 * WF_TICKS_PER_SAMPLE, llround(how.hop * WF_TICKS_PER_SAMPLE), 1};
    const wf_status status = wf_stft_create(engine, &a->spec, &a->stft);
    if (status)
        return status;
    const size_t count = a->lanes * a->bins;
    a->levels = malloc(MAX(count, how.size) * sizeof *a->levels);
    a->overall = calloc(2 * count, sizeof *a->overall);
    if (!a->levels || !a->overall)
        return OUT_OF_MEMORY();
    a->recent = a->overall + count;
    wf_window_fill(how.window, how.size, a->levels);
    for (uint32_t i = 0; i < how.size; i++)
        a->noise_bins += how.size * (double)a->levels[i] * (double)a->levels[i];
    return WF_OK;
}

wf_status wf_average_transform(average *a, const wf_audio *audio, const wf_grid *frames)
{
    const wf_status status = wf_stft_run(a->stft, audio, frames, 0, 1, a->levels);
    for (float *lane = a->levels; !status && !a->how.geometric && lane < a->levels + a->lanes * a->bins;
         lane += a->bins) {
        for (size_t k = 0; k < a->bins; k++)
            lane[k] = lane[k] > WF_FLOOR_DB ? exp2f(lane[k] * (float)(M_LN10 / M_LN2 / 10)) : 0;
        lane[0] /= EDGE_BIN_POWER;
        lane[a->bins - 1] /= EDGE_BIN_POWER;
    }
    return status;
}

VECTORISED static void approach(double *restrict means, const float *restrict values, size_t count,
                                double share)
{
    for (size_t i = 0; i < count; i++)
        means[i] = (1 - share) * means[i] + share * (double)values[i];
}

static bool is_silent(const float *levels_db, size_t count)
{
    while (count > 0 && levels_db[count - 1] == WF_FLOOR_DB)
        count--;
    return count == 0;
}

static void fold_in(average *a, double frames)
{
    for (size_t lane = 0; lane < a->lanes; lane++) {
        const float *values = a->levels + lane * a->bins;
        if (a->how.geometric && is_silent(values, a->bins))
            continue;
        a->counts[lane] += frames;
        approach(a->overall + lane * a->bins, values, a->bins, frames / a->counts[lane]);
    }
    if (a->how.memory > 0) {
        const double kept = exp(-(frames + (double)a->skipped) * a->how.hop / a->how.memory);
        a->recent_count = kept * a->recent_count + (1 - kept);
        approach(a->recent, a->levels, a->lanes * a->bins, (1 - kept) / a->recent_count);
    }
    a->skipped = 0;
    a->has_frames = true;
}

wf_status wf_average_advance(average *a, const wf_audio *audio)
{
    if (!a->stft)
        return WF_OK;
    const int64_t ready = wf_grid_ready(&a->grid, a->spec.size, audio->end);
    const int64_t most = a->how.geometric    ? GEOMETRIC_FRAMES
                         : a->how.memory > 0 ? 1 + (int64_t)(a->how.memory / 4 / a->how.hop)
                                             : ready;
    wf_status status = WF_OK;
    for (int64_t count; !status && a->frames < ready; a->frames += count) {
        count = MIN(ready - a->frames, most);
        const wf_grid frames = {a->grid.origin + a->frames * a->grid.hop, a->grid.hop, (uint32_t)count};
        status = wf_average_transform(a, audio, &frames);
        if (!status)
            fold_in(a, (double)count);
    }
    return status;
}

void wf_average_skip(average *a, const wf_audio *audio)
{
    const int64_t due = a->stft ? wf_grid_ready(&a->grid, a->spec.size, audio->end) - a->frames : 0;
    a->frames += MAX(due - 1, 0);
    a->skipped += MAX(due - 1, 0);
}

void wf_average_gap(average *a, const wf_audio *audio)
{
    if (a->stft)
        a->frames = MAX(a->frames, CEIL_DIV(audio->end * WF_TICKS_PER_SAMPLE, a->grid.hop));
}

wf_status wf_average_shorten(average *a, const wf_audio *audio, int64_t from, int64_t to)
{
    if (!a->stft || a->has_frames || to - from < WF_MIN_FFT)
        return WF_OK;
    const average old = *a;
    averaging how = old.how;
    how.size = MIN(1u << ilogb((double)(to - from)), how.size);
    how.hop = how.size / 8.0;
    wf_average_close(a);
    const wf_status status = wf_average_open(a, old.engine, &old.spec, how);
    if (status)
        return status;
    a->grid.origin += from * WF_TICKS_PER_SAMPLE;
    wf_audio part = *audio;
    part.end = to;
    part.identity = 0;
    return wf_average_advance(a, &part);
}

void wf_average_close(average *a)
{
    wf_stft_destroy(a->stft);
    free(a->levels);
    free(a->overall);
    free(a->ends);
    *a = (average){0};
}
