/* A wf_histogram is a plan that counts how often the spectrum has each level at each frequency, as the
 * persistence display of a real-time analyzer does. A GPU counts on the device, and returns only the counts.
 */
#ifndef WAVEFALL_HISTOGRAM_H
#define WAVEFALL_HISTOGRAM_H

#include <wavefall/stft.h>

#define WF_MAX_HISTOGRAM_CELLS 67108864

/* The columns divide `axis` evenly, and the rows divide the levels from `low_db` up to `high_db`. Each bin
 * whose centre is on the axis is a point in its column. A column that holds no bin's centre has one point,
 * which is interpolated in decibels. A point whose level lies outside the rows is not counted. */
typedef struct {
    uint32_t size; /* This and the next three are as in a wf_stft_spec. */
    uint32_t channels;
    wf_window window;
    wf_mix mix;

    double rate;
    wf_axis axis;
    uint32_t columns, rows; /* Each is from 1 to WF_MAX_ROWS. */
    double low_db, high_db;

    int64_t resident_frames; /* This too is as in a wf_stft_spec. */
} wf_histogram_spec;

typedef struct wf_histogram wf_histogram;

/* Makes a plan, which must not outlive its engine. The spec is copied. */
WF_API wf_status wf_histogram_create(wf_engine *engine, const wf_histogram_spec *spec,
                                     wf_histogram **histogram);

/* Returns its lanes times its rows times its columns, which is at most WF_MAX_HISTOGRAM_CELLS. */
WF_API size_t wf_histogram_cells(const wf_histogram *histogram);

/* Returns how many points each FFT frame has in a column. */
WF_API uint32_t wf_histogram_points(const wf_histogram *histogram, uint32_t column);

/* Returns the most FFT frames that one run can take, so that no count overflows. */
WF_API size_t wf_histogram_most_frames(const wf_histogram *histogram);

/* Counts `count` FFT frames from number `first` on, and writes the counts as [lane][row][column], lowest
 * first. The grid must have one FFT frame in each of its columns. It allocates nothing. */
WF_API wf_status wf_histogram_run(wf_histogram *histogram, const wf_audio *audio, const wf_grid *grid,
                                  int64_t first, size_t count, uint32_t *counts);

/* This accepts NULL. */
WF_API void wf_histogram_destroy(wf_histogram *histogram);

#endif
