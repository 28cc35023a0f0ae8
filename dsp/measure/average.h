/* Mean power spectra of audio as it arrives. Their frames lie wholly within it. */
#ifndef WF_AVERAGE_H
#define WF_AVERAGE_H

#include <wavefall/measure.h>

typedef struct {
    uint32_t size;
    wf_window window;
    double hop;
    double memory;  /* the time constant in samples, or zero */
    bool geometric; /* average decibels instead, which a rare loud frame hardly moves */
} averaging;

/* Powers are [lane][bin]. DC and Nyquist are raised to the scale of the others, and are half a bin wide. */
typedef struct {
    averaging how;
    wf_engine *engine;
    wf_stft_spec spec;
    wf_stft *stft;
    wf_grid grid;
    size_t bins, lanes;
    double noise_bins;       /* the window's equivalent noise bandwidth */
    int64_t frames, skipped; /* so far, and of those the ones left out since the last was taken */
    bool has_frames;
    double counts[WF_MAX_CHANNELS]; /* of frames in each lane's overall mean */
    double recent_count;
    float *levels;
    double *overall, *recent;
    float *ends; /* This is the sum of the frames that ends.c adds, once there are any. */
} average;

/* Of `spec` it takes the channels, mix and rate. It must be closed even after a failure. */
wf_status wf_average_open(average *a, wf_engine *engine, const wf_stft_spec *spec, averaging how);

/* `audio` starts at zero, and still has a window and a hop before whatever is new in it. These do nothing to
 * a zeroed average. */
wf_status wf_average_advance(average *a, const wf_audio *audio);
void wf_average_skip(average *a, const wf_audio *audio); /* all the frames that are due but the last */

/* Leaves the mean of the grid's first column in `levels`, as power unless the average is geometric. */
wf_status wf_average_transform(average *a, const wf_audio *audio, const wf_grid *frames);

/* Leaves out the frames that would span the present end of the audio. */
void wf_average_gap(average *a, const wf_audio *audio);

/* If the audio has ended without room for one frame, this averages the part from `from` to `to` with a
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

/* The first power of two with at least that many samples, within the FFT's limits. */
uint32_t wf_size_for(double samples);

/* Never below WF_FLOOR_DB. */
double wf_power_db(double power);

#endif
