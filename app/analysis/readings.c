#include "readings.h"

#include <math.h>

#define HYSTERESIS_DB 1.0 /* Channels that are about as loud do not take turns. */

wf_status readings_read_curve(const wf_measure *measure, const wf_measure_spec *spec,
                              const reading_options *options, uint32_t lane, wf_curve *curve)
{
    if (spec->parts & WF_MEASURE_TRACE)
        return wf_measure_trace(measure, lane, options->period, options->smoothing, options->is_density,
                                curve);
    return wf_measure_bands(measure, lane, options->period, curve);
}

/* A lane in dB SPL comes before one with only a response, and that before one with neither. */
static int calibration_rank(const lane_calibrations *calibrations, uint32_t lane)
{
    if (calibrations->is_spl[lane])
        return 2;
    return calibrations->files[lane] != NULL;
}

static double uncalibrated_db(const readings *r, const lane_calibrations *calibrations, uint32_t lane)
{
    return r->of[lane].level_db - calibrations->corrections[lane].offset_db;
}

static void choose_lanes(readings *r, const lane_calibrations *calibrations)
{
    for (uint32_t lane = 0; lane < r->lanes; lane++) {
        if (uncalibrated_db(r, calibrations, lane) >
            uncalibrated_db(r, calibrations, r->loudest) + HYSTERESIS_DB)
            r->loudest = lane;
        const int advantage =
            calibration_rank(calibrations, lane) - calibration_rank(calibrations, r->featured);
        const bool is_louder = r->of[lane].level_db > r->of[r->featured].level_db + HYSTERESIS_DB;
        if (advantage > 0 || (advantage == 0 && is_louder))
            r->featured = lane;
    }
}

wf_status readings_read(readings *r, const wf_measure *measure, const wf_measure_spec *spec,
                        const lane_calibrations *calibrations, const reading_options *options)
{
    const double none = (double)NAN;
    const wf_tone no_tone = {.hz = none, .db = none, .thd = none, .thd_n = none, .snr_db = none};
    readings_clear(r);
    r->lanes = wf_mix_lanes(spec->mix, spec->channels);
    if (spec->parts & WF_MEASURE_LOUDNESS)
        r->loudness = wf_measure_loudness(measure);
    if (spec->parts & WF_MEASURE_TRACE)
        r->noise_bins = wf_measure_noise_bins(measure);

    for (uint32_t lane = 0; lane < r->lanes; lane++) {
        lane_readings *found = &r->of[lane];
        *found = (lane_readings){.level_db = none,
                                 .leq_db = none,
                                 .pitch_hz = none,
                                 .tone = no_tone,
                                 .bandwidth = {.hz = none, .drop_db = none}};
        if (spec->parts & WF_MEASURE_LEVELS) {
            found->levels = wf_measure_levels(measure, lane);
            found->level_db = wf_measure_level(measure, lane, options->period);
            found->leq_db = wf_measure_level(measure, lane, WF_OVERALL);
        }
        if (spec->parts & WF_MEASURE_PITCH)
            found->pitch_hz = wf_measure_pitch(measure, lane);
    }
    choose_lanes(r, calibrations);

    wf_status status = WF_OK;
    for (uint32_t lane = 0; lane < r->lanes && !status; lane++) {
        lane_readings *found = &r->of[lane];
        if (spec->parts & WF_MEASURE_TONE && (options->details_every_lane || lane == r->loudest))
            found->tone = wf_measure_tone(measure, lane, options->period);
        if (spec->parts & WF_MEASURE_BANDWIDTH && (options->details_every_lane || lane == r->featured))
            found->bandwidth = wf_measure_bandwidth(measure, lane);
        if (options->has_curves)
            status = readings_read_curve(measure, spec, options, lane, &found->curve);
    }
    return status;
}

void readings_clear(readings *r)
{
    for (uint32_t lane = 0; lane < r->lanes; lane++) {
        wf_curve_free(&r->of[lane].curve);
        wf_curve_free(&r->of[lane].held);
    }
    r->lanes = 0;
}

label lane_name(wf_mix mix, uint32_t lane)
{
    if (mix.kind == WF_MIX_ALL)
        return label_of("%u", lane + 1);
    if (mix.kind == WF_MIX_CHANNEL)
        return label_of("%u", mix.channel + 1);
    return label_of("%s", wf_mix_names[mix.kind]);
}
