/* These functions work out what the library should give, plainly and in double precision. They share no code
 * with it. */
#ifndef WF_TESTS_REFERENCE_H
#define WF_TESTS_REFERENCE_H

#include <wavefall/fft.h>
#include <wavefall/histogram.h>
#include <wavefall/stft.h>

/* Returns the relative L2 error of `levels`, as amplitudes, against the columns that wf_stft_run should
 * write. */
double stft_error(const wf_stft_spec *spec, const wf_audio *audio, const wf_grid *grid, int64_t first,
                  size_t count, const float *levels);

/* Returns the share of a reassigned picture's energy that is in the wrong pixel. The picture has one lane,
 * one FFT frame in each column, and a window that falls to zero. */
double reassignment_error(const wf_stft_spec *spec, const wf_audio *audio, const wf_grid *grid, size_t count,
                          const float *levels);

/* Returns how many cells have a count that is wrong, even if each level that lies within 0.01 dB of a cell's
 * edge may be on either side of it. */
size_t histogram_mismatches(const wf_histogram_spec *spec, const wf_audio *audio, const wf_grid *grid,
                            int64_t first, size_t count, const uint32_t *counts);

/* Returns the relative L2 error of `out` as the transform of `in`. */
double fft_error(uint32_t size, wf_direction direction, const wf_complex *in, const wf_complex *out,
                 size_t count);

#endif
