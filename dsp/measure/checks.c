/* These functions check the arguments of wavefall/measure.h, and say what is wrong with them. */
#include <string.h>

#include "state.h"

#define EVERY_PART (2u * WF_MEASURE_TRACE - 1)

static bool is_zero_or_more(double value)
{
    return isfinite(value) && value >= 0;
}

static wf_status check_calibration(const wf_curve *response, double offset_db)
{
    if (!isfinite(offset_db))
        return FAIL(WF_INVALID, "a calibration's offset must be finite");
    if (!wf_curve_has_its_points(response))
        return FAIL(WF_INVALID, "a microphone's response has NULL for its points");
    float last_hz = 0;
    for (size_t i = 0; i < response->count; i++) {
        const float hz = response->hz[i];
        if (!isfinite(hz) || hz <= 0 || hz < last_hz || !isfinite(response->db[i]))
            return FAIL(
                WF_INVALID,
                "a microphone's response needs finite levels at frequencies that rise from above zero");
        last_hz = hz;
    }
    return WF_OK;
}

wf_status wf_check_tuning(const wf_measure_spec *spec, uint32_t lanes)
{
    if (spec->weighting >= WF_WEIGHTING_COUNT)
        return FAIL(WF_INVALID, "the weighting is unknown");
    if (!is_zero_or_more(spec->memory_s))
        return FAIL(WF_INVALID, "the time constant must be finite, and zero or more");
    if (!spec->calibrations)
        return check_calibration(&spec->response, spec->offset_db);
    wf_status status = WF_OK;
    for (uint32_t lane = 0; lane < lanes && !status; lane++)
        status = check_calibration(&spec->calibrations[lane].response, spec->calibrations[lane].offset_db);
    return status;
}

static wf_status check_parts(const wf_measure_spec *spec)
{
    const uint32_t parts = spec->parts;
    if (parts & ~EVERY_PART)
        return FAIL(WF_INVALID, "a part of the measurement is unknown");
    if (spec->mix.kind == WF_MIX_MAX && (parts & ~(uint32_t)(WF_MEASURE_BANDS | WF_MEASURE_TRACE)))
        return FAIL(WF_INVALID, "only bands and traces can be of the loudest channel");
    if (!memchr(spec->layout, '\0', sizeof spec->layout))
        return FAIL(WF_INVALID, "the layout has no terminator");
    if ((parts & WF_MEASURE_BANDS) &&
        (spec->bands_per_octave < 1 || spec->bands_per_octave > WF_MAX_BANDS_PER_OCTAVE))
        return FAIL(WF_INVALID, "there must be 1 to %d bands in an octave", WF_MAX_BANDS_PER_OCTAVE);
    if (!(spec->low_hz >= 0 && spec->high_hz >= 0))
        return FAIL(WF_INVALID, "the limits of the tone's band must be zero or more");
    wf_status status = WF_OK;
    if (parts & (WF_MEASURE_TRACE | WF_MEASURE_BANDWIDTH))
        status = wf_check_fft_size(spec->size, WF_MIN_FFT);
    if (!status && (parts & WF_MEASURE_TRACE))
        status = wf_check_window(spec->window);
    return status;
}

wf_status wf_check_measure_spec(const wf_measure_spec *spec)
{
    wf_status status = wf_check_rate(spec->rate);
    if (!status)
        status = wf_check_mix(spec->mix, spec->channels);
    if (!status)
        status = check_parts(spec);
    if (!status)
        status = wf_check_tuning(spec, wf_mix_lanes(spec->mix, spec->channels));
    return status;
}

wf_status wf_check_reading(const wf_measure *m, uint32_t part, const char *name, uint32_t lane,
                           wf_period period)
{
    if (can_read(m, part, lane, period))
        return WF_OK;
    if (!m)
        return FAIL(WF_INVALID, "wf_measure_%s was given NULL for the measurement", name);
    if (!(m->spec.parts & part))
        return FAIL(WF_INVALID, "the measurement was not asked for the %s", name);
    if (lane >= m->lanes)
        return FAIL(WF_INVALID, "there is no lane %u; the last is %u", lane, m->lanes - 1);
    if (period == WF_RECENT)
        return FAIL(WF_INVALID, "a recent reading needs a time constant");
    return FAIL(WF_INVALID, "the period is unknown");
}
