#include "stft_checks.h"

static bool is_valid_axis(const wf_axis *axis, double rate)
{
    if (axis->scale >= WF_SCALE_COUNT || (axis->scale == WF_SCALE_LOG && axis->low_hz == 0))
        return false;
    return axis->low_hz >= 0 && axis->low_hz < axis->high_hz && axis->high_hz <= rate / 2 && isfinite(rate);
}

static wf_status check_rows(const wf_stft_spec *spec)
{
    if (spec->mode >= WF_MODE_COUNT)
        return FAIL(WF_INVALID, "the mode is unknown");
    if (spec->rows == 0 && spec->mode != WF_MODE_STANDARD)
        return FAIL(WF_INVALID, "the %s mode needs rows", wf_mode_names[spec->mode]);
    if (spec->rows > WF_MAX_ROWS || (spec->rows > 0 && !is_valid_axis(&spec->axis, spec->rate)))
        return FAIL(WF_INVALID, "a picture needs at most %d rows and a rising axis within half the rate",
                    WF_MAX_ROWS);
    return WF_OK;
}

wf_status wf_check_stft_spec(const wf_stft_spec *spec)
{
    if (spec->pool >= WF_POOL_COUNT)
        return FAIL(WF_INVALID, "the pool is unknown");
    if (spec->unit >= WF_UNIT_COUNT)
        return FAIL(WF_INVALID, "the unit is unknown");
    if (isnan(spec->max_hop) || spec->max_hop < 0)
        return FAIL(WF_INVALID, "max_hop must be zero or more");
    wf_status status = wf_check_fft_size(spec->size, WF_MIN_FFT);
    if (!status)
        status = wf_check_mix(spec->mix, spec->channels);
    if (!status)
        status = wf_check_window(spec->window);
    if (!status)
        status = check_rows(spec);
    return status;
}

wf_status wf_check_stft_job(const stft_job *job, uint32_t channels)
{
    const wf_audio *audio = &job->audio;
    if (audio->channels != channels)
        return FAIL(WF_INVALID, "the plan is for %u channels, not %u", channels, audio->channels);
    if (!wf_is_valid_audio(audio))
        return FAIL(WF_INVALID,
                    "the audio has no samples, lies off the timeline or is longer than its capacity");
    if (job->grid.hop < 1 || job->grid.frames < 1)
        return FAIL(WF_INVALID, "a grid needs a hop and at least one FFT frame a column");
    if (job->count == 0)
        return WF_OK;
    if (!wf_is_valid_column(&job->grid, job->first) ||
        !wf_is_valid_column(&job->grid, job->first + (int64_t)(job->count - 1)))
        return FAIL(WF_INVALID, "the columns lie too far from time zero");
    return WF_OK;
}
