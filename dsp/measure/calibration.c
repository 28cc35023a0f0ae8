/* These functions give each lane its calibration, and read the sound level under it. */
#include <string.h>

#include "state.h"

bool wf_is_same_curve(const wf_curve *a, const wf_curve *b)
{
    const size_t bytes = a->count * sizeof *a->hz;
    return a->count == b->count &&
           (bytes == 0 || (memcmp(a->hz, b->hz, bytes) == 0 && memcmp(a->db, b->db, bytes) == 0));
}

/* A lane is one channel, unless it is the loudest of them all. Then it is the only lane. */
static uint32_t channels_in_a_lane(const wf_measure *m)
{
    return m->channels / m->lanes;
}

/* The samples that have been measured are gone, but their spectrum shows what a new response does to them. */
static void rescale_level(wf_measure *m, uint32_t lane, sound_level *level, const wf_curve *response)
{
    const wf_curve *old_response = &m->lane[lane].calibration.response;
    for (wf_period period = WF_OVERALL; period <= WF_RECENT; period++) {
        for (wf_weighting weighting = 0; weighting < WF_WEIGHTING_COUNT; weighting++) {
            const double before = wf_band_power(m, lane, period, weighting, old_response);
            if (before > 0)
                wf_sound_level_rescale(level, period, weighting,
                                       wf_band_power(m, lane, period, weighting, response) / before);
        }
    }
}

static wf_status calibrate_lane(wf_measure *m, uint32_t lane, const wf_calibration *wanted)
{
    wf_calibration *calibration = &m->lane[lane].calibration;
    const bool is_changed = !wf_is_same_curve(&calibration->response, &wanted->response);
    calibration->offset_db = wanted->offset_db;
    for (uint32_t channel = lane; has_sound_level(m) && channel < lane + channels_in_a_lane(m); channel++) {
        sound_level *level = &m->lane[channel].sound_level;
        if (level->design && !is_changed)
            continue;
        rescale_level(m, lane, level, &wanted->response);
        const wf_status status = wf_sound_level_set_filters(level, &m->weighting, &wanted->response);
        if (status)
            return status;
    }
    wf_curve_free(&calibration->response);
    return wf_curve_copy(&wanted->response, &calibration->response);
}

wf_status wf_calibrate(wf_measure *m, const wf_measure_spec *spec)
{
    const wf_calibration common = {.response = spec->response, .offset_db = spec->offset_db};
    for (uint32_t lane = 0; lane < m->lanes; lane++) {
        const wf_status status =
            calibrate_lane(m, lane, spec->calibrations ? &spec->calibrations[lane] : &common);
        if (status)
            return status;
    }
    return wf_weigh_bins(m);
}

double wf_measure_level(const wf_measure *m, uint32_t lane, wf_period period)
{
    if (!can_read(m, WF_MEASURE_LEVELS | WF_MEASURE_BANDS, lane, period))
        return NOT_APPLICABLE;
    double power = NOT_APPLICABLE;
    for (uint32_t channel = lane; channel < lane + channels_in_a_lane(m); channel++)
        power = fmax(power, wf_sound_level_power(&m->lane[channel].sound_level, period, m->spec.weighting));
    if (isnan(power))
        return NOT_APPLICABLE;
    return wf_power_db(power) + m->lane[lane].calibration.offset_db;
}
