/* What a measurement holds. Each file beside this one has the readings of its part. */
#ifndef WF_PARTS_H
#define WF_PARTS_H

#include <ebur128.h>
#include <math.h>

#include <wavefall/meter.h>
#include <wavefall/pitch.h>

#include "average.h"
#include "failure.h"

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

enum { TRUE_PEAK_TAPS = 16, OVERSAMPLING = 4 };

typedef struct {
    wf_meter meter;
    double sum;
    float true_peak;
    float tail[TRUE_PEAK_TAPS - 1];
    float *pitch_times; /* a histogram */
} lane_state;

struct wf_measure {
    wf_measure_spec spec;
    uint32_t channels, lanes; /* after mid, side or one channel has been taken */
    float *block;
    int64_t block_frames;
    wf_history *history;

    average averages[AVERAGES];
    float *gains[AVERAGES]; /* of each bin's power, for the tiers and the trace */
    loudness loudness;
    float interpolator[OVERSAMPLING - 1][TRUE_PEAK_TAPS];
    wf_pitch *pitch;
    int64_t next_pitch;
    lane_state lane[WF_MAX_CHANNELS];
};

/* bands.c */
averaging wf_tier_averaging(const wf_measure_spec *spec, uint32_t tier);
wf_status wf_weigh_bins(wf_measure *m);

/* tone.c and bandwidth.c */
averaging wf_tone_averaging(const wf_measure_spec *spec);
averaging wf_bandwidth_averaging(const wf_measure_spec *spec);

/* levels.c */
void wf_levels_open(wf_measure *m);
void wf_levels_add(wf_measure *m, const float *samples, size_t frames);

/* loudness.c */
wf_status wf_loudness_open(loudness *l, double rate, uint32_t channels, const char *layout);
void wf_loudness_add(loudness *l, const float *samples, size_t frames);

/* median_pitch.c */
wf_status wf_median_pitch_open(wf_measure *m);
void wf_median_pitch_advance(wf_measure *m, const wf_audio *audio, bool ended);

#endif
