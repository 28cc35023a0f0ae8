#include "sharpness.h"

#include <math.h>
#include <stdlib.h>

#include "common.h"

enum { BATCH_POWERS = 1 << 15 };

VECTORISED static void add_frames(float *restrict magnitudes, float *restrict sums,
                                  const float *restrict powers, size_t bins, size_t count)
{
    for (size_t frame = 0; frame < count; frame++, powers += bins) {
        for (size_t bin = 0; bin < bins; bin++) {
            magnitudes[bin] += sqrtf(powers[bin]);
            sums[bin] += powers[bin];
        }
    }
}

wf_status bin_sums_make(bin_sums *sums, wf_engine *engine, const wf_audio *audio, double rate, uint32_t size)
{
    const size_t bins = size / 2 + 1, batch = BATCH_POWERS / bins + 1;
    const wf_grid grid = wf_grid_of_hop(size / 4, size / 2);
    *sums = (bin_sums){.size = size,
                       .rate = rate,
                       .fft_frames = CEIL_DIV(audio->end, size / 2),
                       .magnitudes = calloc((2 + batch) * bins, sizeof(float))};
    if (!sums->magnitudes)
        return WF_NO_MEMORY;
    sums->powers = sums->magnitudes + bins;
    float *powers = sums->powers + bins;

    wf_stft *stft;
    wf_status status =
        wf_stft_create(engine, &(wf_stft_spec){.size = size, .channels = 1, .unit = WF_UNIT_POWER}, &stft);
    for (int64_t done = 0; !status && done < sums->fft_frames; done += (int64_t)batch) {
        const size_t count = MIN(batch, (size_t)(sums->fft_frames - done));
        status = wf_stft_run(stft, audio, &grid, done, count, powers);
        add_frames(sums->magnitudes, sums->powers, powers, bins, count);
    }
    wf_stft_destroy(stft);
    return status;
}

void bin_sums_free(bin_sums *sums)
{
    free(sums->magnitudes);
    *sums = (bin_sums){0};
}

static size_t bin_at(const bin_sums *sums, double hz)
{
    return (size_t)fmin(round(hz * sums->size / sums->rate), sums->size / 2.0);
}

static double total_of(const bin_sums *sums, const wf_axis *band, const float *values)
{
    double total = 0;
    for (size_t bin = bin_at(sums, band->low_hz); bin <= bin_at(sums, band->high_hz); bin++)
        total += (double)values[bin];
    return total;
}

double bin_sums_entropy(const bin_sums *sums, const wf_axis *band)
{
    const double magnitude = total_of(sums, band, sums->magnitudes),
                 power = total_of(sums, band, sums->powers);
    const size_t bins = bin_at(sums, band->high_hz) - bin_at(sums, band->low_hz) + 1;
    if (!(power > 0 && isfinite(power)))
        return log(M_PI / 4);
    return log(magnitude * magnitude / power / ((double)bins * (double)sums->fft_frames));
}

double bin_sums_quantile_hz(const bin_sums *sums, const wf_axis *band, const float *values, double share)
{
    double left = share * total_of(sums, band, values);
    size_t bin = bin_at(sums, band->low_hz);
    for (; bin < bin_at(sums, band->high_hz) && left > (double)values[bin]; bin++)
        left -= (double)values[bin];
    return (double)bin * sums->rate / sums->size;
}
