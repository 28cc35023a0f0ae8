/* For each kind of plan, a back end turns checked parameters into a plan and runs jobs on that. In the back
 * ends, a "frame" without qualification is an FFT frame. */
#ifndef WF_BACKEND_H
#define WF_BACKEND_H

#include <wavefall/fft.h>
#include <wavefall/stft.h>

#include "arguments.h"
#include "engine_workers.h"
#include "histogram.h"
#include "reassign.h"

typedef struct {
    uint32_t size;
    uint32_t bins;
    uint32_t channels;
    uint32_t first_channel;
    float sign;       /* This is the sign for mid_or_side(), or zero to take the channels as they are. */
    uint32_t signals; /* This many signals are transformed for each FFT frame. */
    uint32_t lanes;   /* Each lane shows the loudest of signals / lanes signals. */
    /* An FFT frame of one signal has this many powers: its bins, or its rows if they are reassigned. */
    uint32_t width;
    uint32_t height; /* A lane has this many rows. */
    bool reassigned;
    bool mean; /* Otherwise pooling takes the maximum. */
    bool rows_are_bins;
    bool in_db; /* Otherwise the levels are powers. */
    int64_t resident_frames;
    float *window; /* Reassignment has WINDOWS windows here, one after another. */
    row_bins *rows;
    reassignment reassignment; /* This lacks the fields that depend on the grid. */
} stft_params;

typedef struct {
    wf_audio audio;
    wf_grid grid;
    int64_t first;
    size_t count;
    float *levels;
    wf_cancellation cancellation;
} stft_job;

static inline bool is_cancelled(const stft_job *job)
{
    return job->cancellation.is_requested && job->cancellation.is_requested(job->cancellation.context);
}

typedef struct {
    stft_params spectra; /* These give every bin of every signal, in decibels. */
    histogram_rule rule;
    histogram_point *points; /* They are in the order of their columns. */
    uint32_t *first_points;  /* Each column's points begin here, and one more entry ends the last. */
} histogram_params;

typedef struct {
    stft_job frames; /* It has no levels. */
    uint32_t *counts;
} histogram_job;

static inline size_t cell_count(const histogram_params *params)
{
    return (size_t)params->rule.lanes * params->rule.rows * params->rule.columns;
}

typedef struct {
    uint32_t size;
} fft_params;

typedef struct {
    bool inverse;
    const wf_complex *in;
    wf_complex *out;
    size_t count;
} fft_job;

typedef struct backend backend;

/* The parameters outlive their plan. `create` may leave a partial plan when it fails, and `destroy` accepts
 * that. */
typedef struct {
    wf_status (*create)(backend *on, const void *params, void **plan);
    wf_status (*run)(void *plan, const void *job);
    void (*destroy)(void *plan);
} plan_ops;

typedef enum { PLAN_STFT, PLAN_FFT, PLAN_HISTOGRAM, PLAN_KINDS } plan_kind;

struct backend {
    wf_device device;
    workers *workers;
    const plan_ops *plans[PLAN_KINDS];
};

extern const plan_ops wf_cpu_stft, wf_cpu_fft, wf_cpu_histogram, wf_gpu_stft, wf_gpu_fft, wf_gpu_histogram;

static inline int64_t floor_div(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static inline int64_t frame_start_tick(const wf_grid *grid, uint32_t size, int64_t frame)
{
    return grid->origin + frame * grid->hop - size / 2 * WF_TICKS_PER_SAMPLE;
}

static inline int64_t frame_start(const wf_grid *grid, uint32_t size, int64_t frame)
{
    return frame_start_tick(grid, size, frame) >> TICK_BITS;
}

/* Returns the `sign` of an stft_params for this mix. */
static inline float mix_sign(wf_mix_kind mix)
{
    switch (mix) {
    case WF_MIX_MID:
        return 1;
    case WF_MIX_SIDE:
        return -1;
    default:
        return 0;
    }
}

static inline size_t window_count(const stft_params *params)
{
    return params->reassigned ? WINDOWS : 1;
}

static inline size_t column_size(const stft_params *params)
{
    return (size_t)params->lanes * params->height;
}

/* Returns whether each level of a job is one bin of one FFT frame. */
static inline bool is_unpooled(const stft_params *params, const wf_grid *grid)
{
    return params->rows_are_bins && params->lanes == params->signals && grid->frames == 1;
}

/* Returns the factor that turns a column's pooled FFT frames into power. */
static inline float frame_weight(const stft_params *params, const wf_grid *grid)
{
    return params->mean ? 1.0f / (float)grid->frames : 1.0f;
}

/* Returns the reassignment rule for a grid whose every FFT frame is transformed. */
reassignment wf_reassignment_on(const stft_params *params, const wf_grid *grid);

/* Energy moves up to half a window, so the FFT frames that far around the wanted ones have to be transformed
 * too. On a fine enough grid that would be endless work, so each back end limits the FFT frames in a
 * window. */
enum { MOST_FRAMES_PER_WINDOW = 1024, GPU_FRAMES_PER_CPU_FRAME = 8 };

static inline uint32_t cpu_frames_per_window(uint32_t size)
{
    return CLAMP((1u << 22) / size, 32, MOST_FRAMES_PER_WINDOW);
}

static inline double frames_per_window(const stft_params *params, const wf_grid *grid)
{
    return (double)params->size * WF_TICKS_PER_SAMPLE / (double)grid->hop;
}

/* Returns whether the CPU transforms fewer FFT frames than the grid has, and interpolates between them. */
static inline bool is_interpolated(const stft_params *params, const wf_grid *grid)
{
    return params->reassigned && frames_per_window(params, grid) > cpu_frames_per_window(params->size);
}

/* A GPU does not interpolate, so it leaves the finest grids to the CPU. */
static inline bool is_too_fine_for_gpu(const stft_params *params, const wf_grid *grid)
{
    return params->reassigned &&
           frames_per_window(params, grid) > GPU_FRAMES_PER_CPU_FRAME * cpu_frames_per_window(params->size);
}

/* Returns the work that the CPU spends around a run of columns, as a number of columns. It is an upper bound
 * where the CPU interpolates. */
static inline size_t margin_columns(const stft_params *params, const wf_grid *grid)
{
    if (!params->reassigned)
        return 0;
    const double frames = fmin(frames_per_window(params, grid), cpu_frames_per_window(params->size));
    return 2 * (size_t)(frames / 2) / grid->frames;
}

/* Writes exp(-i pi k step) for the first `count` values of k, computed in double precision. */
static inline void fill_twiddles(float2 *twiddles, uint32_t count, double step)
{
    for (uint32_t k = 0; k < count; k++)
        twiddles[k] = COMPLEX((float)cos(M_PI * k * step), (float)-sin(M_PI * k * step));
}

#endif
