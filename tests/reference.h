/* What the library should give, worked out plainly in double precision and sharing no code with it. */
#ifndef WF_TESTS_REFERENCE_H
#define WF_TESTS_REFERENCE_H

#include <wavefall/fft.h>
#include <wavefall/stft.h>

/* The relative L2 error of `levels`, as amplitudes, against the columns that wf_stft_run should write. */
double stft_error(const wf_stft_spec *spec, const wf_audio *audio, const wf_grid *grid, int64_t first,
                  size_t count, const float *levels);

/* The same for a reassigned picture of one lane, with one frame a column and a window that falls to zero: the
 * share of the energy that is in another pixel. */
double reassignment_error(const wf_stft_spec *spec, const wf_audio *audio, const wf_grid *grid, size_t count,
                          const float *levels);

/* The relative L2 error of `out` as the transform of `in`. */
double fft_error(uint32_t size, wf_direction direction, const wf_complex *in, const wf_complex *out,
                 size_t count);

#endif
