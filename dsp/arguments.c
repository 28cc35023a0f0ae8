#include "arguments.h"

bool wf_is_valid_audio(const wf_audio *audio)
{
    if (!audio || !is_valid_channel_count(audio->channels) || audio->capacity < 1)
        return false;
    if (audio->first < 0 || !is_valid_time((double)audio->first) || !is_valid_time((double)audio->end))
        return false;
    const int64_t frames = audio->end - audio->first;
    return frames <= 0 || (audio->samples && frames <= audio->capacity);
}

bool wf_is_valid_grid(const wf_grid *grid)
{
    return grid && grid->hop >= 1 && grid->frames >= 1 &&
           is_valid_time((double)grid->origin / WF_TICKS_PER_SAMPLE) &&
           is_valid_time(16 * (double)grid->hop * grid->frames / WF_TICKS_PER_SAMPLE);
}

bool wf_is_valid_column(const wf_grid *grid, int64_t column)
{
    if (!wf_is_valid_grid(grid))
        return false;
    const double span = (double)grid->hop * grid->frames / WF_TICKS_PER_SAMPLE;
    const double origin = (double)grid->origin / WF_TICKS_PER_SAMPLE;
    const double start = (double)column * span;
    return is_valid_time(fabs(start) + span) && is_valid_time(fabs(origin + start) + span);
}

bool wf_curve_has_its_points(const wf_curve *curve)
{
    return curve && (curve->count == 0 || (curve->hz && curve->db));
}

bool wf_is_valid_window(wf_window window)
{
    if (window.kind == WF_WINDOW_KAISER)
        return window.beta >= 0 && window.beta <= WF_MAX_KAISER_BETA;
    return window.kind < WF_WINDOW_COUNT;
}

wf_status wf_check_rate(double rate)
{
    if (!is_valid_rate(rate))
        return FAIL(WF_INVALID, "the rate must be 1 Hz to 10 MHz");
    return WF_OK;
}

wf_status wf_check_fft_size(uint32_t size, uint32_t smallest)
{
    if (!is_power_of_two(size, smallest, WF_MAX_FFT))
        return FAIL(WF_INVALID, "the FFT size must be a power of two from %u to %d", smallest, WF_MAX_FFT);
    return WF_OK;
}

wf_status wf_check_window(wf_window window)
{
    if (window.kind >= WF_WINDOW_COUNT)
        return FAIL(WF_INVALID, "the window is unknown");
    if (!wf_is_valid_window(window))
        return FAIL(WF_INVALID, "Kaiser's beta must be 0 to %d", WF_MAX_KAISER_BETA);
    return WF_OK;
}

wf_status wf_check_mix(wf_mix mix, uint32_t channels)
{
    if (!is_valid_channel_count(channels))
        return FAIL(WF_INVALID, "there must be 1 to %d channels", WF_MAX_CHANNELS);
    if (mix.kind > WF_MIX_CHANNEL)
        return FAIL(WF_INVALID, "the mix is unknown");
    if (wf_mix_fewest_channels(mix) > channels)
        return FAIL(WF_INVALID, "the audio lacks a channel of that mix");
    return WF_OK;
}
