/* What a back end does: for each kind of plan, it turns a checked recipe into a plan and runs jobs on that.
 */
#ifndef WF_BACKEND_H
#define WF_BACKEND_H

#include <wavefall/fft.h>
#include <wavefall/stft.h>

#include "arguments.h"
#include "engine_workers.h"
#include "reassign.h"

typedef struct {
    uint32_t size;
    uint32_t bins;
    uint32_t channels;
    uint32_t first_channel;
    float sign;       /* for blend(), or zero to take channels as they are */
    uint32_t signals; /* transforms for each frame */
    uint32_t lanes;   /* each shows the loudest of signals / lanes of them */
    uint32_t width;   /* powers in a frame of a signal: its bins, or its rows when they are reassigned */
    uint32_t height;  /* rows in a lane */
    bool reassigned;
    bool mean;
    bool rows_are_bins;
    bool in_db; /* Otherwise the levels are powers. */
    int64_t resident_frames;
    float *window; /* WINDOWS of them for reassignment */
    row_bins *rows;
    reassignment reassignment; /* without what depends on the grid */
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
    uint32_t size;
} fft_params;

typedef struct {
    bool inverse;
    const wf_complex *in;
    wf_complex *out;
    size_t count;
} fft_job;

typedef struct backend backend;

/* A recipe outlives its plan. `create` may leave a partial plan when it fails; `destroy` takes that too. */
typedef struct {
    wf_status (*create)(backend *on, const void *params, void **plan);
    wf_status (*run)(void *plan, const void *job);
    void (*destroy)(void *plan);
} plan_ops;

typedef enum { PLAN_STFT, PLAN_FFT, PLAN_KINDS } plan_kind;

struct backend {
    wf_device device;
    workers *workers;
    const plan_ops *plans[PLAN_KINDS];
};

extern const plan_ops wf_cpu_stft, wf_cpu_fft, wf_gpu_stft, wf_gpu_fft;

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

/* For a recipe's `sign`. */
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

static inline size_t column_size(const stft_params *params)
{
    return (size_t)params->lanes * params->height;
}

/* Whether each level of a job is one bin of one frame. */
static inline bool is_unpooled(const stft_params *params, const wf_grid *grid)
{
    return params->rows_are_bins && params->lanes == params->signals && grid->frames == 1;
}

/* What turns a column's pooled frames into power. */
static inline float frame_weight(const stft_params *params, const wf_grid *grid)
{
    return params->mean ? 1.0f / (float)grid->frames : 1.0f;
}

/* The recipe's reassignment on a grid whose every frame is transformed. */
reassignment wf_reassignment_on(const stft_params *params, const wf_grid *grid);

/* Energy moves up to half a window, so the frames that far around those wanted have to be transformed too.
 * On a fine enough grid that would be endless work, so each back end takes only so many frames to a window.
 */
enum { MOST_FRAMES_PER_WINDOW = 1024, GPU_FRAMES_PER_CPU_FRAME = 8 };

static inline uint32_t cpu_frames_per_window(uint32_t size)
{
    return CLAMP((1u << 22) / size, 32, MOST_FRAMES_PER_WINDOW);
}

static inline double frames_per_window(const stft_params *params, const wf_grid *grid)
{
    return (double)params->size * WF_TICKS_PER_SAMPLE / (double)grid->hop;
}

/* Whether the CPU transforms fewer frames than the grid has, and interpolates between them. */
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

/* The work that the CPU spends around a run of columns, as a number of columns. It is an upper bound where
 * the CPU interpolates. */
static inline size_t margin_columns(const stft_params *params, const wf_grid *grid)
{
    if (!params->reassigned)
        return 0;
    const double frames = fmin(frames_per_window(params, grid), cpu_frames_per_window(params->size));
    return 2 * (size_t)(frames / 2) / grid->frames;
}

/* exp(-i pi k step) for the first `count` k, computed in double. */
static inline void fill_twiddles(float2 *twiddles, uint32_t count, double step)
{
    for (uint32_t k = 0; k < count; k++)
        twiddles[k] = COMPLEX((float)cos(M_PI * k * step), (float)-sin(M_PI * k * step));
}

#endif
