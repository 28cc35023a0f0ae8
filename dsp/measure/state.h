/* This is the state of a measurement. Each file beside this one has the readings of one part. */
#ifndef WF_MEASURE_STATE_H
#define WF_MEASURE_STATE_H

#include <math.h>

#include <wavefall/meter.h>
#include <wavefall/pitch.h>

#include "arguments.h"
#include "average.h"
#include "edge_sound.h"
#include "loudness.h"
#include "sound_level.h"

/* Bands come from several windows, so that the high ones are quick and the low ones resolved. */
enum { TIERS = 3 };
enum { AVERAGE_TONE = TIERS, AVERAGE_BANDWIDTH, AVERAGE_TRACE, AVERAGES };

enum { TRUE_PEAK_TAPS = SHORT_FIR_TAPS, OVERSAMPLING = 4 };

/* This is a channel from its first sample that is not zero to its last, as long as that is brief. */
typedef struct {
    int64_t first, end; /* These are frames of the history. Both are zero while there is only silence. */
    bool is_abandoned;  /* The sound has become too long, or has a gap in it. */
    float *samples;
} brief_sound;

typedef struct {
    wf_meter meter;
    double sum;
    float true_peak;
    float tail[TRUE_PEAK_TAPS - 1];
    size_t tail_count;  /* This many of its samples are known. */
    float *pitch_times; /* This histogram has the time that each pitch has lasted. */
    sound_level sound_level;
    brief_sound brief;
    wf_calibration calibration;
    float *gains[AVERAGES]; /* The tiers and the trace have a gain for each bin's power. */
} lane_state;

typedef struct {
    int64_t from, to;
} frame_range;

struct wf_measure {
    wf_measure_spec spec;
    uint32_t channels, lanes; /* These are counted after mid, side or one channel has been taken. */
    workers *workers;
    float *planes; /* Each worker has room for a stretch of one channel. */
    float *block;  /* This holds up to `block_frames` of audio that had to be mixed or cleaned. */
    int64_t block_frames;
    bool has_audio; /* Some audio has been added or primed. */
    bool is_finished;
    int64_t counted_from; /* The sums start at this frame of the history. */
    wf_history *history;  /* The audio on each side of a gap lies side by side in it. */
    int64_t last_gap;     /* This is a frame of the history, or zero. */
    /* Of the audio between earlier gaps, this is the longest piece that is still held. */
    frame_range longest_piece;

    /* This keeps the first frames of the audio, up to any gap, until the measurement is finished. It is empty
     * in a later part until the earlier ones are merged. */
    wf_history *opening;
    bool is_primed; /* Audio is known to have come before the opening. */

    average averages[AVERAGES];
    weighting_design weighting;
    loudness loudness;
    float interpolator[OVERSAMPLING - 1][TRUE_PEAK_TAPS];
    float interpolator_gain; /* No output exceeds the peak of the input by more than this factor. */
    wf_pitch *pitch;
    int64_t next_pitch; /* The next estimate is centred on this frame. */
    lane_state lane[WF_MAX_CHANNELS];
};

static inline bool has_sound_level(const wf_measure *m)
{
    return m->spec.parts & (WF_MEASURE_LEVELS | WF_MEASURE_BANDS);
}

/* Returns whether `m` is a measurement that has one of these parts, this lane and this period. */
static inline bool can_read(const wf_measure *m, uint32_t parts, uint32_t lane, wf_period period)
{
    return m && (m->spec.parts & parts) && lane < m->lanes &&
           (period == WF_OVERALL || (period == WF_RECENT && m->spec.memory_s > 0));
}

/* checks.c returns WF_INVALID with a cause. */
wf_status wf_check_measure_spec(const wf_measure_spec *spec);
/* Checks the fields that wf_measure_retune takes. */
wf_status wf_check_tuning(const wf_measure_spec *spec, uint32_t lanes);
/* Says why can_read is false, if it is. The name is that of the part. */
wf_status wf_check_reading(const wf_measure *m, uint32_t part, const char *name, uint32_t lane,
                           wf_period period);

/* bands.c and trace.c choose the averages behind their readings, and bands.c makes the gains for both. */
uint32_t wf_tier_count(const wf_measure_spec *spec);
averaging wf_tier_averaging(const wf_measure_spec *spec, uint32_t tier);
averaging wf_trace_averaging(const wf_measure_spec *spec);
wf_status wf_weigh_bins(wf_measure *m);
/* Returns the power in all bands together, as it would be under this weighting and response. */
double wf_band_power(const wf_measure *m, uint32_t lane, wf_period period, wf_weighting weighting,
                     const wf_curve *response);

/* Takes the spec's calibrations, and applies them to what has been measured too. */
wf_status wf_calibrate(wf_measure *m, const wf_measure_spec *spec);
bool wf_is_same_curve(const wf_curve *a, const wf_curve *b);

/* tone.c and bandwidth.c choose the averages behind their readings. */
averaging wf_tone_averaging(const wf_measure_spec *spec);
averaging wf_bandwidth_averaging(const wf_measure_spec *spec);

/* brief_sound.c keeps each lane's brief sound. The history must already have a block that is added. */
/* Returns the length of the longest such sound, or zero if the bandwidth is not measured. */
int64_t wf_brief_sound_frames(const wf_measure *m);
wf_status wf_brief_sound_open(wf_measure *m);
void wf_brief_sound_add(wf_measure *m, const float *block, int64_t frames);
void wf_brief_sound_merge(brief_sound *sound, const brief_sound *earlier);
/* Replaces the bandwidth's average with that of the brief sound, in the lanes that have one. */
wf_status wf_brief_sound_finish(wf_measure *m);

/* time_domain.c runs the parts that work on samples. The history must already have a block that is added. */
wf_status wf_time_domain_open(wf_measure *m, wf_engine *engine);
void wf_time_domain_add(wf_measure *m, const float *block, size_t frames);
void wf_time_domain_prime(wf_measure *m, const float *block, size_t frames);

/* levels.c measures the peaks, RMS and DC of a channel. */
void wf_levels_open(wf_measure *m);
void wf_levels_add(const wf_measure *m, lane_state *lane, const float *samples, size_t count);
/* Takes in the peaks between the outermost samples of a view, which wf_levels_add leaves out. */
void wf_levels_add_edge(wf_measure *m, const wf_audio *audio, audio_edge edge);
void wf_levels_clear(lane_state *lane);
void wf_levels_merge(lane_state *lane, const lane_state *earlier);

/* median_pitch.c keeps a histogram of each lane's pitch. */
wf_status wf_median_pitch_open(wf_measure *m);
void wf_median_pitch_advance(wf_measure *m, const wf_audio *audio, bool ended);
/* Leaves out the estimates that would read audio from before this frame. */
void wf_median_pitch_resume_at(wf_measure *m, int64_t position);
void wf_median_pitch_clear(lane_state *lane);
void wf_median_pitch_merge(lane_state *lane, const lane_state *earlier);

#endif
