/* Tells how well an FFT size concentrates a sound, and where in frequency the sound lies. */
#ifndef WF_ANALYSIS_SHARPNESS_H
#define WF_ANALYSIS_SHARPNESS_H

#include <wavefall/stft.h>

/* These are sums over the FFT frames of some audio, for each bin. */
typedef struct {
    uint32_t size;
    double rate;
    int64_t fft_frames;
    float *magnitudes, *powers;
} bin_sums;

/* The audio has one channel and starts at frame zero. The sums must be freed even after a failure. */
wf_status bin_sums_make(bin_sums *sums, wf_engine *engine, const wf_audio *audio, double rate, uint32_t size);
void bin_sums_free(bin_sums *sums);

/* Returns the Renyi entropy of order 0.5 of the normalised powers in a band, less the logarithm of their
 * number. The sharper the picture, the lower it is. Silence has the entropy of noise. */
double bin_sums_entropy(const bin_sums *sums, const wf_axis *band);

/* Returns the frequency below which this share of a band's magnitudes, or else of its powers, lies. */
double bin_sums_quantile_hz(const bin_sums *sums, const wf_axis *band, const float *values, double share);

#endif
