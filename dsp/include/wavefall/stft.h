/* Audio to levels: the short-time Fourier transform in decibels, as bins or pooled into pixels.
 *
 * A full-scale sine at a bin's centre reads 0 dB with every window and size. DC and Nyquist are not doubled.
 * No level is below WF_FLOOR_DB. */
#ifndef WAVEFALL_STFT_H
#define WAVEFALL_STFT_H

#include <stddef.h>

#include <wavefall/audio.h>
#include <wavefall/engine.h>
#include <wavefall/grid.h>
#include <wavefall/scale.h>
#include <wavefall/window.h>

#define WF_MIN_FFT 16
#define WF_MAX_FFT 1048576
#define WF_MAX_ROWS 16384
#define WF_FLOOR_DB (-200.0f)

/* How channels become lanes. All but the first give one lane. */
typedef enum {
    WF_MIX_ALL,     /* a lane for each channel */
    WF_MIX_MAX,     /* the loudest of those lanes at each point */
    WF_MIX_MID,     /* half the sum of the first two channels */
    WF_MIX_SIDE,    /* half their difference */
    WF_MIX_CHANNEL, /* one channel */
} wf_mix_kind;

/* "all", "max", "mid" and "side". */
extern const char *const wf_mix_names[WF_MIX_CHANNEL];

typedef struct {
    wf_mix_kind kind;
    uint32_t channel; /* for WF_MIX_CHANNEL, from zero */
} wf_mix;

uint32_t wf_mix_lanes(wf_mix mix, uint32_t channels);
uint32_t wf_mix_fewest_channels(wf_mix mix);

/* Whether it analyses each channel by itself, and not one signal. */
bool wf_mix_keeps_channels(wf_mix mix);

/* One frame's mid, side or channel as analysis takes it. The other mixes, and those it lacks, give its first
 * channel. */
float wf_mix_sample(wf_mix mix, const float *frame, uint32_t channels);
float wf_mix_sample_at(wf_mix mix, const wf_audio *audio, int64_t frame);

/* How the powers of the frames and bins that share a pixel are combined. */
typedef enum { WF_POOL_MAX, WF_POOL_MEAN, WF_POOL_COUNT } wf_pool;

/* Pools `more` into levels that stand for `weight` times as much audio. A weight of zero replaces them. */
void wf_pool_levels(wf_pool pool, float *levels_db, const float *more_db, size_t count, float weight);

typedef enum {
    WF_MODE_STANDARD,
    /* Each bin's energy moves to the row of its instantaneous frequency and the frame of its group delay.
     * What lands on one row of one frame is summed, and then frames are pooled. Hann takes the place of a
     * window whose ends are above 1% of its peak. */
    WF_MODE_REASSIGNED,
    /* The window halves with each octave. At 48 kHz it is 4 `size` up to 125 Hz and `size` / 8 from 4 kHz;
     * other rates get about the same durations. Between octaves, the levels of two windows are blended in
     * decibels. */
    WF_MODE_MULTIRES,
    WF_MODE_COUNT
} wf_mode;

/* "standard", "reassigned" and "multires". */
extern const char *const wf_mode_names[WF_MODE_COUNT];

/* A plan writes its levels in one of these units. */
typedef enum {
    WF_UNIT_DB,
    /* A full-scale sine has the power 1, and silence has 0. There is no floor, except that rows which are
     * interpolated or blended in decibels give 0 where they would give WF_FLOOR_DB. */
    WF_UNIT_POWER,
    WF_UNIT_COUNT
} wf_unit;

/* Only `size` and `channels` are required. */
typedef struct {
    uint32_t size; /* a power of two from WF_MIN_FFT to WF_MAX_FFT */
    uint32_t channels;
    wf_window window;
    wf_mix mix;
    wf_pool pool;

    /* Zero rows give the size / 2 + 1 bins. Otherwise the rows divide `axis` evenly, lowest first. A row
     * pools the bins whose centres it holds; one that holds none is interpolated in decibels. */
    uint32_t rows;
    wf_axis axis; /* up to half the rate */
    double rate;

    /* Any but the standard mode needs rows. Multires adds frames to a grid, or takes some away, so that every
     * window overlaps as much as one of `size` does at `max_hop` samples; zero stands for 75%. */
    wf_mode mode;
    double max_hop;

    /* A GPU keeps up to this many frames of a history, and then analyses them again without a transfer. */
    int64_t resident_frames;

    wf_unit unit;
} wf_stft_spec;

typedef struct {
    uint32_t shortest, longest; /* windows */
    uint32_t reach; /* the size to give grid.h's functions, to learn which samples a column reads */
} wf_stft_sizes;

wf_stft_sizes wf_stft_sizes_of(const wf_stft_spec *spec);

/* The window that a plan really uses. */
wf_window wf_stft_window_of(const wf_stft_spec *spec);

typedef struct wf_stft wf_stft;

wf_status wf_stft_create(wf_engine *engine, const wf_stft_spec *spec, wf_stft **stft);

/* Levels in one column: its lanes times its rows or bins. */
size_t wf_stft_column_size(const wf_stft *stft);

/* Writes `count` columns from column `first` on, as [column][lane][row or bin]. A column depends only on the
 * audio and the grid, not on how the work is divided between calls. Allocates nothing, except once when a GPU
 * first leaves a very fine reassigned grid to the CPU. */
wf_status wf_stft_run(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first, size_t count,
                      float *levels);

/* The same for audio that is still arriving. Where a window would read past the end, the column shows the
 * reading that ends there instead, so a long window never holds up what a short one shows. A few frames are
 * previewed on the CPU whatever the engine, since that is quicker; the first such call allocates. */
wf_status wf_stft_preview(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first,
                          size_t count, float *levels);

/* A run of fewer columns than this spends most of its time on their neighbours. */
size_t wf_stft_fewest_columns(const wf_stft *stft, const wf_grid *grid);

/* Accepts NULL. */
void wf_stft_destroy(wf_stft *stft);

#endif
