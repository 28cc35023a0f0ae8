/* What a measurement holds. Each file beside this one has the readings of its part. */
#ifndef WF_PARTS_H
#define WF_PARTS_H

#include <ebur128.h>
#include <math.h>

#include <wavefall/meter.h>
#include <wavefall/pitch.h>

#include "average.h"
#include "failure.h"
#include "sound_level.h"

#define NOT_APPLICABLE ((double)NAN)

/* Bands come from several windows, so that the high ones are quick and the low ones resolved. */
enum { TIERS = 3 };
enum { AVERAGE_TONE = TIERS, AVERAGE_BANDWIDTH, AVERAGE_TRACE, AVERAGES };

enum { SHORT_TERM_STEPS = 300, GATE_STEPS = 1000 };

typedef struct {
    ebur128_state *state; /* NULL at a rate that is too low */
    size_t step_frames, filled;
    uint64_t steps; /* Each is 10 ms long. */
    double energies[SHORT_TERM_STEPS];
    double max_momentary, max_short_term;
    struct {
        double energy, count;
    } gated[GATE_STEPS];
} loudness;

enum { TRUE_PEAK_TAPS = SHORT_FIR_TAPS, OVERSAMPLING = 4 };

typedef struct {
    wf_meter meter;
    double sum;
    float true_peak;
    float tail[TRUE_PEAK_TAPS - 1];
    size_t tail_count;  /* This many of its samples are known. */
    float *pitch_times; /* a histogram */
    sound_level sound_level;
    wf_calibration calibration;
    float *gains[AVERAGES]; /* of each bin's power, for the tiers and the trace */
} lane_state;

typedef struct {
    int64_t from, to;
} frame_range;

struct wf_measure {
    wf_measure_spec spec;
    uint32_t channels, lanes; /* after mid, side or one channel has been taken */
    workers *workers;
    float *planes; /* Each worker has room for a stretch of one channel. */
    float *block;
    int64_t block_frames;
    bool is_finished;
    wf_history *history; /* The audio on each side of a gap lies side by side in it. */
    int64_t last_gap;    /* This is a frame of the history, or zero. */
    frame_range
        longest_piece; /* Of the audio between earlier gaps, this is the longest that is still held. */

    average averages[AVERAGES];
    weighting_design weighting;
    loudness loudness;
    float interpolator[OVERSAMPLING - 1][TRUE_PEAK_TAPS];
    wf_pitch *pitch;
    int64_t next_pitch;
    lane_state lane[WF_MAX_CHANNELS];
};

static inline bool has_sound_level(const wf_measure *m)
{
    return m->spec.parts & (WF_MEASURE_LEVELS | WF_MEASURE_BANDS);
}

/* bands.c */
averaging wf_tier_averaging(const wf_measure_spec *spec, uint32_t tier);
averaging wf_trace_averaging(const wf_measure_spec *spec);
wf_status wf_weigh_bins(wf_measure *m);
/* The power in all bands together, as it would be under this weighting and response. */
double wf_band_power(const wf_measure *m, uint32_t lane, wf_period period, wf_weighting weighting,
                     const wf_curve *response);

/* calibration.c */
/* Takes the spec's calibrations, and applies them to what has been measured too. */
wf_status wf_calibrate(wf_measure *m, const wf_measure_spec *spec);
bool wf_is_same_curve(const wf_curve *a, const wf_curve *b);

/* tone.c and bandwidth.c */
averaging wf_tone_averaging(const wf_measure_spec *spec);
averaging wf_bandwidth_averaging(const wf_measure_spec *spec);

/* time_domain.c */
wf_status wf_time_domain_open(wf_measure *m, wf_engine *engine);
void wf_time_domain_add(wf_measure *m, const float *block,
                        size_t frames); /* The history has the block already. */
void wf_time_domain_prime(wf_measure *m, const float *block, size_t frames);

/* levels.c */
void wf_levels_open(wf_measure *m);
void wf_levels_add(const wf_measure *m, lane_state *lane, const float *samples, size_t count);

/* loudness.c */
wf_status wf_loudness_open(loudness *l, double rate, uint32_t channels, const char *layout);
void wf_loudness_add(loudness *l, const float *samples, size_t frames);

/* median_pitch.c */
wf_status wf_median_pitch_open(wf_measure *m);
void wf_median_pitch_advance(wf_measure *m, const wf_audio *audio, bool ended);
void wf_median_pitch_gap(wf_measure *m, const wf_audio *audio);

#endif
