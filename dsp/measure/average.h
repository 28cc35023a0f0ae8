/* An average is the mean spectrum of audio as it arrives. Its FFT frames lie wholly within the audio. */
#ifndef WF_AVERAGE_H
#define WF_AVERAGE_H

#include <wavefall/measure.h>

typedef struct {
    uint32_t size;
    wf_window window;
    double hop;
    double memory;  /* This is the time constant in samples, or zero. */
    bool geometric; /* It averages decibels, which a rare loud FFT frame hardly moves. */
} averaging;

/* This says whether the FFT frames that reach before the start of the audio are in an average's `ends`. */
typedef enum { START_PENDING, START_COUNTED, START_ABSENT } start_state;

/* Powers are [lane][bin]. DC and Nyquist are raised to the scale of the others, and are half a bin wide. */
typedef struct {
    averaging how;
    wf_engine *engine;
    wf_stft_spec spec;
    wf_stft *stft;
    wf_grid grid;
    size_t bins, lanes;
    double noise_bins; /* This is the window's equivalent noise bandwidth. */

    /* The overall mean stands for the FFT frames from `first_frame` up to `next_frame`. */
    int64_t first_frame, next_frame;
    int64_t skipped; /* This many FFT frames were left out since the last that was transformed. */
    bool has_frames;
    double counts[WF_MAX_CHANNELS]; /* Each lane's overall mean holds this many FFT frames. */
    double recent_count;
    float *levels; /* The latest transform leaves its result here. */
    double *overall, *recent;

    start_state start;
    float *ends;        /* This is the sum of the FFT frames that ends.c adds, once there are any. */
    double edge_weight; /* What wf_average_sum_edge has put in `ends` stands for this many FFT frames. */
} average;

/* Takes the channels, mix and rate from `spec`. The average must be closed even after a failure. The
 * functions that change an average do nothing to one that is all zeros. */
wf_status wf_average_open(average *a, wf_engine *engine, const wf_stft_spec *spec, averaging how);

/* Returns how many frames before the newest ones the audio must still hold. */
int64_t wf_average_lookback(const average *a);

/* Takes in the FFT frames that the audio has completed. A geometric average waits for a whole group. */
wf_status wf_average_advance(average *a, const wf_audio *audio);

/* Takes in every FFT frame that the audio has completed, because no more audio will follow it. */
wf_status wf_average_flush(average *a, const wf_audio *audio);

/* Leaves out all the FFT frames that are due but the last. */
void wf_average_skip(average *a, const wf_audio *audio);

/* Leaves the mean of the grid's first column in `levels`, as power unless the average is geometric. */
wf_status wf_average_transform(average *a, const wf_audio *audio, const wf_grid *frames);

/* Leaves out the FFT frames that start before this frame of the audio. */
void wf_average_resume_at(average *a, int64_t position);

/* These three do an average's share of the wf_measure functions of the same names. If the earlier average has
 * counted the start, wf_average_reserve_ends must make room for that before they merge. */
void wf_average_seek(average *a, int64_t position);
void wf_average_clear(average *a);
void wf_average_merge(average *a, const average *earlier);
wf_status wf_average_reserve_ends(average *a);

/* If the audio has ended without room for one FFT frame, this averages the part from `from` to `to` with a
 * window that fits it. */
wf_status wf_average_shorten(average *a, const wf_audio *audio, int64_t from, int64_t to);

void wf_average_close(average *a);

static inline const double *powers_of(const average *a, uint32_t lane, wf_period period)
{
    return (period == WF_RECENT ? a->recent : a->overall) + lane * a->bins;
}

static inline double bin_width(const average *a)
{
    return a->spec.rate / a->spec.size;
}

/* Returns the first power of two with at least that many samples, within the FFT's limits. */
uint32_t wf_size_for(double samples);

/* Converts a power to decibels, but never to less than WF_FLOOR_DB. */
double wf_power_db(double power);

#endif
