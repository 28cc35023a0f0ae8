/* Levels, loudness, spectra, bands, distortion, bandwidth and pitch of audio of any length, in constant
 * memory.
 *
 * A full-scale sine is 0 dB, as a peak, an RMS or a band. A reading that does not apply is NaN. A measurement
 * belongs to its engine's thread. */
#ifndef WAVEFALL_MEASURE_H
#define WAVEFALL_MEASURE_H

#include <wavefall/curve.h>
#include <wavefall/stft.h>

typedef enum { WF_WEIGHTING_Z, WF_WEIGHTING_A, WF_WEIGHTING_C, WF_WEIGHTING_COUNT } wf_weighting;

/* "z", "a" and "c". */
extern const char *const wf_weighting_names[WF_WEIGHTING_COUNT];

/* IEC 61672-1. */
double wf_weighting_db(wf_weighting weighting, double hz);

/* Each allows the readings of its name. */
enum {
    WF_MEASURE_LEVELS = 1,
    WF_MEASURE_LOUDNESS = 2,
    WF_MEASURE_BANDS = 4, /* and the weighted level */
    WF_MEASURE_TONE = 8,
    WF_MEASURE_BANDWIDTH = 16,
    WF_MEASURE_PITCH = 32,
    WF_MEASURE_TRACE = 64,
};

#define WF_MAX_BANDS_PER_OCTAVE 48

/* Audio that is more than this many seconds early makes no difference to wf_measure_prime. */
#define WF_PRIMING_S 0.25

typedef struct {
    wf_curve response; /* This is the microphone's, and is taken away. */
    double offset_db;
} wf_calibration;

typedef struct {
    double rate;
    uint32_t channels;
    wf_mix mix; /* WF_MIX_MAX only for bands and traces */
    uint32_t parts;
    double memory_s; /* the time constant of WF_RECENT readings; zero if there are to be none */

    /* For loudness, a letter a channel: Surround for one at the side, LFE, or Front for any other. Empty for
     * WAV's usual order. */
    char layout[WF_MAX_CHANNELS + 1];

    uint32_t size;    /* of the FFT behind the trace and the bandwidth */
    wf_window window; /* of the trace */
    uint32_t bands_per_octave;
    double low_hz, high_hz; /* of the tone and its distortion; zero for the usual */

    /* These three apply to the weighted level, the bands and the trace. */
    wf_weighting weighting;
    wf_curve response; /* of the microphone, which is taken away; it is copied */
    double offset_db;

    /* Unless this is NULL, it has one calibration for each lane, in place of the last two. They are copied.
     */
    const wf_calibration *calibrations;
} wf_measure_spec;

/* Power is averaged evenly over all the audio, or exponentially. */
typedef enum { WF_OVERALL, WF_RECENT } wf_period;

typedef struct wf_measure wf_measure;

wf_status wf_measure_create(wf_engine *engine, const wf_measure_spec *spec, wf_measure **measure);

/* Interleaved. Readings may be taken between calls. */
wf_status wf_measure_add(wf_measure *m, const float *samples, int64_t frames);

/* Gives the audio that came just before the first that is added. It settles the weighting filters, and counts
 * in no reading. */
void wf_measure_prime(wf_measure *m, const float *samples, int64_t frames);

/* Says that audio was lost between what has been added and what will be. */
void wf_measure_gap(wf_measure *m);

/* Like wf_measure_add, for audio that comes faster than it can be transformed. Levels and loudness take in
 * all of it; spectra, and what is read from them, only its last frame, with the next that is added. */
void wf_measure_skim(wf_measure *m, const float *samples, int64_t frames);

/* Gives the two ends of the audio their full weight in the bands, and takes in audio that is shorter than the
 * usual windows. Nothing may be added afterwards. */
wf_status wf_measure_finish(wf_measure *m);

/* Takes a new weighting, calibration and time constant, which apply to what has been measured too. There
 * must have been a time constant for there to be one now. */
wf_status wf_measure_retune(wf_measure *m, const wf_measure_spec *spec);

/* A long input can be measured in parts, each with a measurement of its own and on any thread. The first part
 * is measured as usual, but not finished. A part that starts at frame `start` takes these steps:
 *
 *   1. wf_measure_seek to start - wf_measure_warm_up. If that is not above zero, seek to zero, and prime the
 *      part as the first one was primed.
 *   2. wf_measure_add the audio from there up to `start`, with wf_measure_gap wherever audio was lost.
 *   3. wf_measure_clear, and then add the part's own audio. A gap at `start` belongs to this step.
 *   4. wf_measure_merge the part before it.
 *
 * Only the last part is finished. Its WF_OVERALL readings then equal those of one measurement of all the
 * audio, to within rounding. The exception is audio whose gaps leave no room for a whole window: its tone,
 * trace and bandwidth come from the longest stretch that the last part has seen. */

/* Returns how many frames of earlier audio a part needs to fill its windows and settle its filters. */
int64_t wf_measure_warm_up(const wf_measure *m);

/* Makes the next frame that is added frame `position` of a longer measurement, so that FFT frames, loudness
 * steps and pitch estimates fall where that measurement has them. The position is from 0 to 2^42, and does
 * not count lost audio. This must come before any audio is added or primed. */
wf_status wf_measure_seek(wf_measure *m, int64_t position);

/* Forgets everything that has been counted, and keeps the filters, the latest audio and the position. It does
 * nothing to a finished measurement. */
void wf_measure_clear(wf_measure *m);

/* Adds the WF_OVERALL sums of `earlier` to `m`, which then starts where `earlier` does. Both must have the
 * same spec, neither may be finished, and `earlier` must end where `m` starts. Their engines may differ. */
wf_status wf_measure_merge(wf_measure *m, const wf_measure *earlier);

/* Accepts NULL. */
void wf_measure_destroy(wf_measure *m);

typedef struct {
    double peak_db, true_peak_db, rms_db, dc;
    uint64_t clipped;
} wf_levels;

wf_levels wf_measure_levels(const wf_measure *m, uint32_t lane);

/* EBU R128, of all lanes together. */
typedef struct {
    double momentary, short_term, integrated, range, max_momentary, max_short_term;
} wf_loudness;

wf_loudness wf_measure_loudness(const wf_measure *m);

/* From causal weighting filters on the samples, and without DC, which is no sound. Overall, this is the Leq.
 */
double wf_measure_level(const wf_measure *m, uint32_t lane, wf_period period);

/* On the base-ten centres of IEC 61260, from the band that holds 20 Hz to the last centre below half the
 * rate. */
wf_status wf_measure_bands(const wf_measure *m, uint32_t lane, wf_period period, wf_curve *bands);

/* The bins between DC and Nyquist: the level of a tone at each, or with `density` the noise in one hertz.
 * Unless `per_octave` is zero, each is the mean power over that fraction of an octave. No points before the
 * first frame. */
wf_status wf_measure_trace(const wf_measure *m, uint32_t lane, wf_period period, uint32_t per_octave,
                           bool density, wf_curve *trace);

/* How many bins of the trace a tone's power is spread over. */
double wf_measure_noise_bins(const wf_measure *m);

/* The strongest steady sine, if that holds a hundredth of the power. The rest is measured relative to it from
 * `low_hz` to `high_hz`. */
typedef struct {
    double hz, db;
    double thd, thd_n; /* ratios of amplitude */
    double snr_db;
    double low_hz, high_hz;
} wf_tone;

wf_tone wf_measure_tone(const wf_measure *m, uint32_t lane, wf_period period);

/* Where the content ends, and how far the level falls there. Without such an edge it is half the rate. */
typedef struct {
    double hz, drop_db;
} wf_bandwidth;

wf_bandwidth wf_measure_bandwidth(const wf_measure *m, uint32_t lane);

/* The median over the time that is voiced. */
double wf_measure_pitch(const wf_measure *m, uint32_t lane);

#endif
