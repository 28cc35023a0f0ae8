/* What a measurement has found. */
#ifndef WF_ANALYSIS_READINGS_H
#define WF_ANALYSIS_READINGS_H

#include <wavefall/measure.h>

#include "calibration.h"

/* A reading that was not asked for, or that does not apply, is NaN or has no points. */
typedef struct {
    wf_levels levels;
    double level_db; /* This is the weighted level over the period that was asked for. */
    double leq_db;
    double pitch_hz;
    wf_tone tone;
    wf_bandwidth bandwidth;
    wf_curve curve; /* These are the bins of a trace, or else the bands. */
    wf_curve held;  /* These are the highest levels that the curve has had. */
} lane_readings;

typedef struct {
    uint32_t lanes; /* There are none until some audio has been measured. */
    lane_readings of[WF_MAX_CHANNELS];
    uint32_t loudest;  /* This lane is the loudest in dBFS. */
    uint32_t featured; /* This lane is the loudest of those with the best calibration. */
    wf_loudness loudness;
    double noise_bins; /* A tone's power is spread over this many bins of a trace. */
    int64_t heard_frames, lost_frames;
} readings;

/* How a measurement is to be read. */
typedef struct {
    wf_period period;
    bool has_curves;
    uint32_t smoothing; /* A trace is smoothed over this fraction of an octave, unless it is zero. */
    bool is_density;
    /* Otherwise only the loudest lane has a tone, and only the featured one a bandwidth. */
    bool details_every_lane;
} reading_options;

/* Reads one lane's trace or bands. */
wf_status readings_read_curve(const wf_measure *measure, const wf_measure_spec *spec,
                              const reading_options *options, uint32_t lane, wf_curve *curve);

/* Reads everything but the held curves and the frame counts. The two chosen lanes stay as they are unless
 * another is clearly louder. */
wf_status readings_read(readings *r, const wf_measure *measure, const wf_measure_spec *spec,
                        const lane_calibrations *calibrations, const reading_options *options);

/* Frees the curves, and leaves no lanes. */
void readings_clear(readings *r);

/* Gives a lane's name, such as "2" or "mid". */
label lane_name(wf_mix mix, uint32_t lane);

#endif
