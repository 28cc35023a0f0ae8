#include "average.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "failure.h"
#include "levels.h"

/* A geometric average takes the mean power of each group of this many FFT frames first. The groups are
 * counted from the start of the audio, so they do not depend on how it is divided into blocks or parts. */
enum { GEOMETRIC_FRAMES = 4 };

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
    *a = (average){.how = how,
                   .engine = engine,
                   .spec = *spec,
                   .bins = how.size / 2 + 1,
                   .lanes = wf_mix_lanes(spec->mix, spec->channels)};
    a->spec.size = how.size;
    a->spec.window = how.window;
    a->spec.pool = WF_POOL_MEAN;
    a->spec.unit = how.geometric ? WF_UNIT_DB : WF_UNIT_POWER;
    a->grid = (wf_grid){.origin = how.size / 2 * WF_TICKS_PER_SAMPLE,
                        .hop = llround(how.hop * WF_TICKS_PER_SAMPLE),
                        .frames = 1};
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

int64_t wf_average_lookback(const average *a)
{
    const int64_t hops = a->how.geometric ? GEOMETRIC_FRAMES : 1;
    return a->how.size + hops * (int64_t)ceil(a->how.hop);
}

wf_status wf_average_transform(average *a, const wf_audio *audio, const wf_grid *frames)
{
    const wf_status status = wf_stft_run(a->stft, audio, frames, 0, 1, a->levels);
    if (status || a->how.geometric)
        return status;
    for (size_t lane = 0; lane < a->lanes; lane++) {
        float *powers = a->levels + lane * a->bins;
        powers[0] /= EDGE_BIN_POWER;
        powers[a->bins - 1] /= EDGE_BIN_POWER;
    }
    return WF_OK;
}

VECTORISED static void update_means(double *restrict means, const float *restrict values, size_t count,
                                    double share)
{
    for (size_t i = 0; i < count; i++)
        means[i] = (1 - share) * means[i] + share * (double)values[i];
}

static bool is_silent(const float *levels_db, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (levels_db[i] != WF_FLOOR_DB)
            return false;
    return true;
}

/* Adds `levels`, which is the mean of this many FFT frames, to the overall and recent means. */
static void add_to_means(average *a, double frames)
{
    for (size_t lane = 0; lane < a->lanes; lane++) {
        const float *values = a->levels + lane * a->bins;
        if (a->how.geometric && is_silent(values, a->bins))
            continue;
        a->counts[lane] += frames;
        update_means(a->overall + lane * a->bins, values, a->bins, frames / a->counts[lane]);
    }
    if (a->how.memory > 0) {
        const double kept = exp(-(frames + (double)a->skipped) * a->how.hop / a->how.memory);
        a->recent_count = kept * a->recent_count + (1 - kept);
        update_means(a->recent, a->levels, a->lanes * a->bins, (1 - kept) / a->recent_count);
    }
    a->skipped = 0;
    a->has_frames = true;
}

static int64_t frames_completed(const average *a, const wf_audio *audio)
{
    return wf_grid_ready(&a->grid, a->spec.size, audio->end);
}

/* Returns the most FFT frames that may be pooled into the next mean. */
static int64_t longest_run(const average *a)
{
    if (a->how.geometric)
        return GEOMETRIC_FRAMES - a->next_frame % GEOMETRIC_FRAMES;
    if (a->how.memory > 0)
        return 1 + (int64_t)fmin(a->how.memory / 4 / a->how.hop, INT32_MAX);
    return INT32_MAX;
}

static wf_status take_frames(average *a, const wf_audio *audio, int64_t end_frame)
{
    while (a->next_frame < end_frame) {
        const int64_t count = MIN(end_frame - a->next_frame, longest_run(a));
        const wf_grid frames = {.origin = a->grid.origin + a->next_frame * a->grid.hop,
                                .hop = a->grid.hop,
                                .frames = (uint32_t)count};
        const wf_status status = wf_average_transform(a, audio, &frames);
        if (status)
            return status;
        add_to_means(a, (double)count);
        a->next_frame += count;
    }
    return WF_OK;
}

wf_status wf_average_advance(average *a, const wf_audio *audio)
{
    if (!a->stft)
        return WF_OK;
    int64_t end_frame = frames_completed(a, audio);
    /* An FFT frame that a skip has left is taken at once, or the next skip would drop it. */
    if (a->how.geometric && a->skipped == 0)
        end_frame -= end_frame % GEOMETRIC_FRAMES;
    return take_frames(a, audio, end_frame);
}

wf_status wf_average_flush(average *a, const wf_audio *audio)
{
    if (!a->stft)
        return WF_OK;
    return take_frames(a, audio, frames_completed(a, audio));
}

void wf_average_skip(average *a, const wf_audio *audio)
{
    if (!a->stft)
        return;
    const int64_t left_out = MAX(frames_completed(a, audio) - a->next_frame - 1, 0);
    a->next_frame += left_out;
    a->skipped += left_out;
}

void wf_average_resume_at(average *a, int64_t position)
{
    if (a->stft)
        a->next_frame = MAX(a->next_frame, CEIL_DIV(position * WF_TICKS_PER_SAMPLE, a->grid.hop));
}

void wf_average_seek(average *a, int64_t position)
{
    a->next_frame = 0;
    wf_average_resume_at(a, position);
    a->first_frame = a->next_frame;
    a->start = position > 0 ? START_ABSENT : START_PENDING;
}

void wf_average_clear(average *a)
{
    if (!a->stft)
        return;
    const size_t count = a->lanes * a->bins;
    if (a->has_frames) {
        memset(a->overall, 0, count * sizeof *a->overall);
        memset(a->recent, 0, count * sizeof *a->recent);
    }
    memset(a->counts, 0, sizeof a->counts);
    a->recent_count = 0;
    a->has_frames = false;
    a->first_frame = a->next_frame;
    free(a->ends);
    a->ends = NULL;
    if (a->start == START_COUNTED)
        a->start = START_ABSENT;
}

wf_status wf_average_reserve_ends(average *a)
{
    if (!a->ends)
        a->ends = calloc(a->lanes * a->bins, sizeof *a->ends);
    return a->ends ? WF_OK : OUT_OF_MEMORY();
}

void wf_average_merge(average *a, const average *earlier)
{
    assert(a->lanes == earlier->lanes && a->bins == earlier->bins);
    for (size_t lane = 0; lane < a->lanes; lane++) {
        if (earlier->counts[lane] == 0)
            continue;
        a->counts[lane] += earlier->counts[lane];
        const double share = earlier->counts[lane] / a->counts[lane];
        for (size_t i = lane * a->bins; i < (lane + 1) * a->bins; i++)
            a->overall[i] = (1 - share) * a->overall[i] + share * earlier->overall[i];
    }
    a->has_frames |= earlier->has_frames;
    a->first_frame = earlier->first_frame;
    if (earlier->start == START_COUNTED) {
        assert(a->ends);
        memcpy(a->ends, earlier->ends, a->lanes * a->bins * sizeof *a->ends);
        a->start = START_COUNTED;
    }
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
    return wf_average_flush(a, &part);
}

void wf_average_close(average *a)
{
    wf_stft_destroy(a->stft);
    free(a->levels);
    free(a->overall);
    free(a->ends);
    *a = (average){0};
}
