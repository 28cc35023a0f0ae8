#ifndef WF_BENCH_H
#define WF_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Samples to decibels with a Hann window, written as [frame][channel][bin]. */
typedef struct {
    uint32_t size, hop, channels, frames; /* The channel count is a power of two. */
    uint32_t pitch;                       /* The channels of `signals` begin this far apart. */
    const float *signals;
    const float *window; /* It sums to one. */
} job;

/* One way to do a job, with its input already where it wants it. It has one job at a time. */
typedef struct {
    bool (*prepare)(const job *j); /* It returns false if it cannot do the job. */
    void (*start)(void);
    void (*finish)(void);
    void (*fetch)(size_t spectrum, float *levels_db);
    void (*release)(void);
} contestant;

/* Noise, at least this long, that stays valid until a longer one is asked for. */
const float *shared_noise(size_t count);

/* About `samples` windowed samples in all. The last job's window is replaced. */
job make_job(uint32_t size, uint32_t hop, uint32_t channels, size_t samples);

/* The median seconds for one job, or NaN if it cannot be done or the result is wrong. */
double time_job(const contestant *c, const job *j);

/* The median seconds that `run` takes, over enough calls to be steady. */
double time_calls(void (*run)(void *), void *context);

/* Reorders the values. */
double median(double *values, size_t count);

/* Prints a table cell. */
void cell(double value, int decimals, const char *unit);

/* Makes the benchmark fail unless `error` is below `limit`. */
bool is_right(double error, double limit);

/* The exit status: one if any result was wrong. */
int verdict(void);

/* The peers that need the CUDA Toolkit. */
extern const contestant cufft_kernels, cufft_callbacks, vkfft_alone;
double device_bytes_per_second(void);

#endif
