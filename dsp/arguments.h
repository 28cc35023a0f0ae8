/* Public functions check their arguments with these, once and at the top. The code below them asserts. */
#ifndef WF_ARGUMENTS_H
#define WF_ARGUMENTS_H

#include <math.h>

#include <wavefall/curve.h>
#include <wavefall/stft.h>

#include "failure.h"

#define NOT_APPLICABLE ((double)NAN)
#define HIGHEST_RATE 1e7

#define NULL_ARGUMENT(what) FAIL(WF_INVALID, "%s was given NULL for %s", __func__, what)

static inline bool is_power_of_two(uint32_t n, uint32_t low, uint32_t high)
{
    return n >= low && n <= high && (n & (n - 1)) == 0;
}

static inline bool is_valid_rate(double rate)
{
    return rate >= 1 && rate <= HIGHEST_RATE;
}

static inline bool is_valid_channel_count(uint32_t channels)
{
    return channels >= 1 && channels <= WF_MAX_CHANNELS;
}

/* Returns whether a moment, in samples, is near enough to zero to be counted in ticks. */
static inline bool is_valid_time(double samples)
{
    return fabs(samples) <= (double)WF_MAX_POSITION;
}

/* These return false for NULL. */
bool wf_is_valid_audio(const wf_audio *audio);
bool wf_is_valid_grid(const wf_grid *grid);
bool wf_curve_has_its_points(const wf_curve *curve);

/* Returns whether the grid is valid, and the column starts and ends at valid times. */
bool wf_is_valid_column(const wf_grid *grid, int64_t column);

bool wf_is_valid_window(wf_window window);

/* These return WF_INVALID with a cause. */
wf_status wf_check_rate(double rate);
wf_status wf_check_fft_size(uint32_t size, uint32_t smallest);
wf_status wf_check_window(wf_window window);
wf_status wf_check_mix(wf_mix mix, uint32_t channels);

#endif
