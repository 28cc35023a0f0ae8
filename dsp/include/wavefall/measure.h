/* A wf_measure gives the levels, loudness, spectra, bands, distortion, bandwidth and pitch of audio of any
 * length, in constant memory. It belongs to its engine's thread.
 *
 * A full-scale sine is 0 dB, as a peak, an RMS or a band. A reading that does not apply is NaN. So is a
 * reading whose part was not asked for, one of a lane that the mix lacks, and a WF_RECENT one without a time
 * constant. For those three, the readings that return a status give WF_INVALID. */
#ifndef WAVEFALL_MEASURE_H
#define WAVEFALL_MEASURE_H

#include <wavefall/curve.h>
#include <wavefall/stft.h>

typedef enum { WF_WEIGHTING_Z, WF_WEIGHTING_A, WF_WEIGHTING_C, WF_WEIGHTING_COUNT } wf_weighting;

/* The names are "z", "a" and "c". */
WF_API extern const char *const wf_weighting_names[WF_WEIGHTING_COUNT];

/* Returns the gain of a weighting of IEC 61672-1 at a frequency. */
WF_API double wf_weighting_db(wf_weighting weighting, double hz);

/* These are the parts of a measurement. Each allows the function of its name. */
enum {
    WF_MEASURE_LEVELS = 1,
    WF_MEASURE_LOUDNESS = 2,
    WF_MEASURE_BANDS = 4, /* This and WF_MEASURE_LEVELS each allow wf_measure_level too. */
    WF_MEASURE_TONE = 8,
    WF_MEASURE_BANDWIDTH = 16,
    WF_MEASURE_PITCH = 32,
    WF_MEASURE_TRACE = 64,
};

#define WF_MAX_BANDS_PER_OCTAVE 48

/* Audio that is more than this many seconds early makes no difference to wf_measure_prime. */
#define WF_PRIMING_S 0.25

typedef struct {
    wf_curve response; /* The microphone's response is subtracted from the readings. */
    double offset_db;  /* This is added to them. */
} wf_calibration;

typedef struct {
    double rate; /* This is from 1 Hz to 10 MHz. */
    uint32_t channels;
    wf_mix mix;      /* WF_MIX_MAX is only for bands and traces. */
    uint32_t parts;  /* This is a set of WF_MEASURE_ flags. */
    double memory_s; /* This is the time constant of WF_RECENT readings, or zero for none. */

    /* Loudness takes a letter for each channel: S for a surround at the side, L for the LFE, and F for any
     * other. An empty string stands for WAV's usual order. */
    char layout[WF_MAX_CHANNELS + 1];

    uint32_t size;             /* The trace and the bandwidth need this FFT size. */
    wf_window window;          /* Only the trace uses this window. */
    uint32_t bands_per_octave; /* The bands need 1 to WF_MAX_BANDS_PER_OCTAVE. */
    double low_hz, high_hz; /* The tone and its distortion lie in this band. Zeros give the audible band. */

    /* These three apply to the weighted level, the bands and the trace. */
    wf_weighting weighting;
    wf_curve response; /* This response and offset are those of a wf_calibration. The curve is copied. */
    double offset_db;

    /* Unless this is NULL, it has one calibration for each lane, in place of the last two. They are copied.
     */
    const wf_calibration *calibrations;
} wf_measure_spec;

/* WF_OVERALL averages power evenly over all the audio, and WF_RECENT averages it exponentially. */
typedef enum { WF_OVERALL, WF_RECENT } wf_period;

typedef struct wf_measure wf_measure;

/* Makes a measurement, which must not outlive its engine. The spec is copied. */
WF_API wf_status wf_measure_create(wf_engine *engine, const wf_measure_spec *spec, wf_measure **measure);

/* Adds interleaved frames with the spec's channels. Readings may be taken between calls. A finished
 * measurement refuses more audio, and ignores priming, gaps and skimming. */
WF_API wf_status wf_measure_add(wf_measure *m, const float *samples, int64_t frames);

/* Gives the audio that came just before the first that is added. It settles the weighting filters, and counts
 * in no reading. */
WF_API void wf_measure_prime(wf_measure *m, const float *samples, int64_t frames);

/* Says that audio was lost between what has been added and what will be. */
WF_API void wf_measure_gap(wf_measure *m);

/* This is wf_measure_add for audio that comes faster than it can be transformed. Levels and loudness take in
 * all of it. Spectra, and what is read from them, take in only its last FFT frame, when audio is next
 * added. */
WF_API void wf_measure_skim(wf_measure *m, const float *samples, int64_t frames);

/* Gives an event at either end of the audio its full weight in the WF_OVERALL readings, and takes in audio
 * that is shorter than the usual windows. Only the bands count the cut through a sustained sound at an end.
 * Nothing may be added afterwards. */
WF_API wf_status wf_measure_finish(wf_measure *m);

/* Takes the weighting, calibration and time constant of a spec, and ignores its other fields. They apply to
 * what has been measured too. A time constant can change, but cannot be added or removed. */
WF_API wf_status wf_measure_retune(wf_measure *m, const wf_measure_spec *spec);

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
WF_API int64_t wf_measure_warm_up(const wf_measure *m);

/* Makes the next frame that is added frame `position` of a longer measurement, so that FFT frames, loudness
 * steps and pitch estimates fall where that measurement has them. The position is from 0 to WF_MAX_POSITION,
 * and does not count lost audio. This must come before any audio is added or primed. */
WF_API wf_status wf_measure_seek(wf_measure *m, int64_t position);

/* Forgets everything that has been counted, and keeps the filters, the latest audio and the position. It does
 * nothing to a finished measurement. */
WF_API void wf_measure_clear(wf_measure *m);

/* Adds the WF_OVERALL sums of `earlier` to `m`, which then starts where `earlier` does. Both must have the
 * same spec, neither may be finished, and `earlier` must end where `m` starts. Their engines may differ. */
WF_API wf_status wf_measure_merge(wf_measure *m, const wf_measure *earlier);

/* This accepts NULL. */
WF_API void wf_measure_destroy(wf_measure *m);

typedef struct {
    double peak_db;
    double true_peak_db; /* This is the peak after the oversampling of ITU-R BS.1770. */
    double rms_db;
    double dc;        /* This is the mean sample. */
    uint64_t clipped; /* This many samples were at 16-bit full scale or beyond. */
} wf_levels;

/* Returns the levels of all the audio, without weighting or calibration. */
WF_API wf_levels wf_measure_levels(const wf_measure *m, uint32_t lane);

/* These are the readings of EBU R128. The range is in LU, and the others are in LUFS. */
typedef struct {
    double momentary, short_term, integrated, range, max_momentary, max_short_term;
} wf_loudness;

/* Returns the loudness of all lanes together. It does not apply at a rate below 8 kHz. */
WF_API wf_loudness wf_measure_loudness(const wf_measure *m);

/* Returns the weighted and calibrated level in dB. It comes from causal filters on the samples, and leaves
 * out DC. With WF_OVERALL, this is the Leq. */
WF_API double wf_measure_level(const wf_measure *m, uint32_t lane, wf_period period);

/* Makes a curve of the bands' levels, which the caller frees. The bands lie on the base-ten centres of IEC
 * 61260, from the one that holds 20 Hz to the last centre below half the rate. */
WF_API wf_status wf_measure_bands(const wf_measure *m, uint32_t lane, wf_period period, wf_curve *bands);

/* Makes a curve of the bins between DC and Nyquist, which the caller frees. It has the level of a tone at
 * each bin, or with `density` that of the noise in one hertz. Unless `per_octave` is zero, each point is the
 * mean power over that fraction of an octave. The curve has no points before the first FFT frame. */
WF_API wf_status wf_measure_trace(const wf_measure *m, uint32_t lane, wf_period period, uint32_t per_octave,
                                  bool density, wf_curve *trace);

/* Returns how many bins of the trace a tone's power is spread over, or zero without a trace. */
WF_API double wf_measure_noise_bins(const wf_measure *m);

/* A tone is the strongest steady sine, if that holds a hundredth of the power. The rest is measured relative
 * to it, from `low_hz` to `high_hz`. */
typedef struct {
    double hz, db;
    double thd, thd_n; /* These are ratios of amplitude. */
    double snr_db;
    double low_hz, high_hz;
} wf_tone;

/* Returns the tone, without weighting or calibration. If there is none, only its band is given. */
WF_API wf_tone wf_measure_tone(const wf_measure *m, uint32_t lane, wf_period period);

/* A bandwidth says where the content ends, and how far the level falls there. Without such an edge it is half
 * the rate. */
typedef struct {
    double hz, drop_db;
} wf_bandwidth;

/* Returns the bandwidth of all the audio. It does not apply to silence. */
WF_API wf_bandwidth wf_measure_bandwidth(const wf_measure *m, uint32_t lane);

/* Returns the median pitch in Hz over the time that is voiced. */
WF_API double wf_measure_pitch(const wf_measure *m, uint32_t lane);

#endif
