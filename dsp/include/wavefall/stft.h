/* A wf_stft is a plan for the short-time Fourier transform. It turns audio into columns of levels, as FFT
 * bins or pooled into the rows of a picture.
 *
 * A full-scale sine at a bin's centre reads 0 dB with every window and size. DC and Nyquist are not doubled.
 * No level in decibels is below WF_FLOOR_DB. */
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

/* A mix turns channels into lanes, which are the signals that get readings. All but the first give one
 * lane. */
typedef enum {
    WF_MIX_ALL,     /* Each channel is a lane. */
    WF_MIX_MAX,     /* The lane has the level of the loudest channel at each point. */
    WF_MIX_MID,     /* The lane is half the sum of the first two channels. */
    WF_MIX_SIDE,    /* The lane is half the first channel less half the second. */
    WF_MIX_CHANNEL, /* The lane is one channel. */
} wf_mix_kind;

/* The names are "all", "max", "mid" and "side". */
WF_API extern const char *const wf_mix_names[WF_MIX_CHANNEL];

typedef struct {
    wf_mix_kind kind;
    uint32_t channel; /* WF_MIX_CHANNEL takes this channel, counting from zero. */
} wf_mix;

/* Returns how many lanes the mix makes of that many channels. */
WF_API uint32_t wf_mix_lanes(wf_mix mix, uint32_t channels);
/* Returns how many channels audio must have for this mix. */
WF_API uint32_t wf_mix_fewest_channels(wf_mix mix);

/* Returns whether the mix analyses each channel by itself, as WF_MIX_ALL and WF_MIX_MAX do. */
WF_API bool wf_mix_keeps_channels(wf_mix mix);

/* These return a frame's mid, side or chosen channel, as analysis takes it. Any other mix, and one that needs
 * a channel which the frame lacks, gives the first channel. A frame that the audio does not hold gives zero,
 * and so do bad arguments. */
WF_API float wf_mix_sample(wf_mix mix, const float *frame, uint32_t channels);
WF_API float wf_mix_sample_at(wf_mix mix, const wf_audio *audio, int64_t frame);

/* A pool combines the powers of the FFT frames and bins that share a pixel. */
typedef enum { WF_POOL_MAX, WF_POOL_MEAN, WF_POOL_COUNT } wf_pool;

/* Pools `more_db` into levels that stand for `weight` times as much audio. A weight of zero replaces them,
 * and it must not be negative. */
WF_API void wf_pool_levels(wf_pool pool, float *levels_db, const float *more_db, size_t count, float weight);

typedef enum {
    WF_MODE_STANDARD,
    /* Each bin's energy moves to the row of its instantaneous frequency and the FFT frame of its group delay.
     * What lands on one row of one FFT frame is summed, and then FFT frames are pooled. Hann takes the place
     * of a window whose ends are above 1% of its peak. */
    WF_MODE_REASSIGNED,
    /* The window halves with each octave. At 48 kHz it is 4 `size` up to 125 Hz and `size` / 8 from 4 kHz;
     * other rates get about the same durations. Between octaves, the levels of two windows are blended in
     * decibels. */
    WF_MODE_MULTIRES,
    WF_MODE_COUNT
} wf_mode;

/* The names are "standard", "reassigned" and "multires". */
WF_API extern const char *const wf_mode_names[WF_MODE_COUNT];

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
    uint32_t size; /* The FFT size is a power of two from WF_MIN_FFT to WF_MAX_FFT. */
    uint32_t channels;
    wf_window window;
    wf_mix mix;
    wf_pool pool;

    /* Zero rows give the size / 2 + 1 bins. Otherwise the rows divide `axis` evenly, lowest first. A row
     * pools the bins whose centres it holds; one that holds none is interpolated in decibels. */
    uint32_t rows;
    wf_axis axis; /* It reaches at most half the rate. */
    double rate;  /* Only rows need the sample rate, which is in Hz. */

    /* Any but the standard mode needs rows. Multires adds FFT frames to a grid, or takes some away, so that
     * every window overlaps as much as one of `size` does at a hop of `max_hop` samples. A `max_hop` of zero
     * stands for an overlap of 75%. */
    wf_mode mode;
    double max_hop;

    /* A GPU keeps up to this many frames of a history, and then analyses them again without a transfer. */
    int64_t resident_frames;

    wf_unit unit;
} wf_stft_spec;

typedef struct {
    uint32_t shortest, longest; /* These are the lengths of the plan's windows. */
    uint32_t reach; /* Give this to grid.h's functions as the size, to learn which samples a column reads. */
} wf_stft_sizes;

/* Only the spec's size, mode and rate matter here. A bad size or mode gives all zeros. */
WF_API wf_stft_sizes wf_stft_sizes_of(const wf_stft_spec *spec);

/* Returns the window that a plan really uses. NULL or a bad window gives Hann. */
WF_API wf_window wf_stft_window_of(const wf_stft_spec *spec);

typedef struct wf_stft wf_stft;

/* Makes a plan, which must not outlive its engine. The spec is copied. */
WF_API wf_status wf_stft_create(wf_engine *engine, const wf_stft_spec *spec, wf_stft **stft);

/* Returns how many levels a column has: its lanes times its rows or bins. */
WF_API size_t wf_stft_column_size(const wf_stft *stft);

/* Writes `count` columns from column `first` on, as [column][lane][row or bin] in the spec's unit. The audio
 * must have the spec's channels. A column depends only on the audio and the grid, and not on how the work is
 * divided between calls. It allocates nothing, except once when a GPU first leaves a very fine reassigned
 * grid to the CPU. */
WF_API wf_status wf_stft_run(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first,
                             size_t count, float *levels);

/* This is wf_stft_run for audio that is still arriving. Where a window would read past the end, the column
 * shows the reading that ends there instead, so a long window never holds up what a short one shows. A few
 * FFT frames are previewed on the CPU whatever the engine, since that is quicker; the first such call
 * allocates. */
WF_API wf_status wf_stft_preview(wf_stft *stft, const wf_audio *audio, const wf_grid *grid, int64_t first,
                                 size_t count, float *levels);

/* Returns how many columns a run should have at least. A shorter run spends most of its time on the audio
 * around them. */
WF_API size_t wf_stft_fewest_columns(const wf_stft *stft, const wf_grid *grid);

/* This accepts NULL. */
WF_API void wf_stft_destroy(wf_stft *stft);

#endif
