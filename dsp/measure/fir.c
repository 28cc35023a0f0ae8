#include "fir.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The design samples the gain more finely than the filter can follow, or its cepstrum would wrap round. */
enum { DESIGN_OVERSAMPLING = 4, SMALLEST_DESIGN = 256 };

#define LARGEST_GAIN_DB 200.0

/* gcc would export a VECTORISED function that is not static, so this one has a plain wrapper. */
VECTORISED static void convolve(float *restrict out, const float *restrict in, const float *restrict taps,
                                size_t count)
{
    for (size_t i = 0; i < count; i++) {
        float sum = 0;
#pragma GCC unroll 16
        for (size_t tap = 0; tap < SHORT_FIR_TAPS; tap++)
            sum += in[i + tap] * taps[tap];
        out[i] = sum;
    }
}

void wf_short_fir(float *restrict out, const float *restrict in, const float *restrict taps, size_t count)
{
    convolve(out, in, taps, count);
}

/* The cepstrum of a minimum-phase filter is causal. So folding the gain's cepstrum onto positive times gives
 * the logarithm of that filter's whole response. */
static void find_impulse_response(real_fft *fft, gain_db_function *gain_db, const void *context)
{
    const float size = (float)fft->size;
    for (size_t k = 0; k < fft->bin_count; k++) {
        const double db = gain_db(context, (double)k / (double)fft->size);
        fft->bins[k] = COMPLEX((float)(CLAMP(db, -LARGEST_GAIN_DB, LARGEST_GAIN_DB) * M_LN10 / 20) / size, 0);
    }
    wf_real_fft_inverse(fft);
    for (size_t i = 1; i < fft->size / 2; i++) {
        fft->samples[i] *= 2;
        fft->samples[fft->size - i] = 0;
    }
    wf_real_fft_forward(fft);
    for (size_t k = 0; k < fft->bin_count; k++) {
        const float magnitude = expf(fft->bins[k].x) / size, phase = fft->bins[k].y;
        fft->bins[k] = COMPLEX(magnitude * cosf(phase), magnitude * sinf(phase));
    }
    wf_real_fft_inverse(fft);
}

wf_status wf_design_minimum_phase(gain_db_function *gain_db, const void *context, size_t tap_count,
                                  float *taps)
{
    real_fft fft;
    const wf_status status = wf_real_fft_open(&fft, MAX(DESIGN_OVERSAMPLING * tap_count, SMALLEST_DESIGN));
    if (!status) {
        find_impulse_response(&fft, gain_db, context);
        memcpy(taps, fft.samples, tap_count * sizeof *taps);
    }
    wf_real_fft_close(&fft);
    return status;
}

wf_status wf_long_fir_open(long_fir *fir, gain_db_function *gain_db, const void *context, size_t tap_count)
{
    *fir = (long_fir){.tap_count = tap_count};
    real_fft *fft = &fir->fft;
    wf_status status = wf_real_fft_open(fft, 2 * tap_count);
    if (status)
        return status;
    fir->response = malloc(fft->bin_count * sizeof *fir->response);
    fir->past = calloc(tap_count, sizeof *fir->past);
    if (!fir->response || !fir->past)
        return OUT_OF_MEMORY();
    memset(fft->samples, 0, fft->size * sizeof *fft->samples);
    status = wf_design_minimum_phase(gain_db, context, tap_count, fft->samples);
    for (size_t i = 0; i < tap_count; i++)
        fft->samples[i] /= (float)fft->size;
    wf_real_fft_forward(fft);
    memcpy(fir->response, fft->bins, fft->bin_count * sizeof *fir->response);
    return status;
}

VECTORISED static void multiply(float2 *restrict bins, const float2 *restrict response, size_t count)
{
    for (size_t k = 0; k < count; k++)
        bins[k] = product(bins[k], response[k]);
}

void wf_long_fir_run(long_fir *fir, float *samples, size_t count)
{
    const size_t taps = fir->tap_count;
    float *work = fir->fft.samples;
    for (size_t done = 0; taps > 0 && done < count; done += taps) {
        const size_t fresh = MIN(count - done, taps);
        memcpy(work, fir->past, taps * sizeof *work);
        memcpy(work + taps, samples + done, fresh * sizeof *work);
        memset(work + taps + fresh, 0, (taps - fresh) * sizeof *work);
        memcpy(fir->past, work + fresh, taps * sizeof *work);
        wf_real_fft_forward(&fir->fft);
        multiply(fir->fft.bins, fir->response, fir->fft.bin_count);
        wf_real_fft_inverse(&fir->fft);
        memcpy(samples + done, work + taps, fresh * sizeof *work);
    }
}

void wf_long_fir_reset(long_fir *fir)
{
    if (fir->past)
        memset(fir->past, 0, fir->tap_count * sizeof *fir->past);
}

void wf_long_fir_close(long_fir *fir)
{
    wf_real_fft_close(&fir->fft);
    free(fir->response);
    free(fir->past);
    *fir = (long_fir){0};
}
