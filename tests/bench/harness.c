/* This harness times jobs and checks their results. Each benchmark prints a Markdown table. */
#include <math.h>
#include <stdio.h>

#include "bench.h"
#include "clock.h"
#include "common.h"
#include "reference.h"
#include "seeded.h"

static bool all_right = true;

bool is_right(double error, double limit)
{
    if (error < limit)
        return true;
    fprintf(stderr, "wrong result: the relative error is %g\n", error);
    all_right = false;
    return false;
}

void cell(double value, int decimals, const char *unit)
{
    if (isnan(value))
        printf(" - |");
    else
        printf(" %.*f%s |", decimals, value, unit);
    fflush(stdout);
}

const float *shared_noise(size_t count)
{
    static float *samples;
    static size_t held;
    if (count > held) {
        free(samples);
        held = count + count / 8;
        samples = noise(count, held);
    }
    return samples;
}

job make_job(uint32_t size, uint32_t hop, uint32_t channels, size_t samples)
{
    static float window[WF_MAX_FFT];
    wf_window_fill((wf_window){.kind = WF_WINDOW_HANN}, size, window);
    const uint32_t frames = (uint32_t)MAX(samples / size / channels, 1);
    const uint32_t pitch = CEIL_DIV((frames - 1) * hop + size, 32) * 32;
    return (job){.size = size,
                 .hop = hop,
                 .channels = channels,
                 .frames = frames,
                 .pitch = pitch,
                 .signals = shared_noise((size_t)pitch * channels),
                 .window = window};
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

/* Each of nine rounds repeats the work for about 10 ms and then, if there is a `finish`, waits for it once. A
 * GPU rests between rounds: under constant load it meets its power limit, and its clock wanders by a tenth.
 */
static double median_seconds(void (*run)(void *), void (*finish)(void), void *context)
{
    enum { WARM_UP = 3, ROUNDS = 9 };
    double seconds[WARM_UP + ROUNDS];
    for (size_t round = 0, repeats = 1; round < COUNT(seconds); round++) {
        const double began = seconds_now();
        for (size_t i = 0; i < repeats; i++)
            run(context);
        if (finish)
            finish();
        seconds[round] = (seconds_now() - began) / (double)repeats;
        repeats = (size_t)CLAMP(0.01 / seconds[round], 1, 500);
        if (finish)
            sleep_seconds(0.02);
    }
    return median(seconds + WARM_UP, ROUNDS);
}

double time_calls(void (*run)(void *), void *context)
{
    return median_seconds(run, NULL, context);
}

static void start_contestant(void *context)
{
    ((contestant *)context)->start();
}

static bool spectrum_is_right(const contestant *c, const job *j, size_t spectrum)
{
    static float levels[WF_MAX_FFT / 2 + 1];
    c->fetch(spectrum, levels);
    const wf_audio audio = wf_audio_of(j->signals + spectrum % j->channels * j->pitch, j->pitch, 1);
    const wf_grid grid = wf_grid_of_hop(j->size / 2, j->hop);
    const wf_stft_spec spec = {.size = j->size, .channels = 1};
    return is_right(stft_error(&spec, &audio, &grid, (int64_t)(spectrum / j->channels), 1, levels), 1e-4);
}

double time_job(const contestant *c, const job *j)
{
    double seconds = (double)NAN;
    contestant timed = *c;
    const bool is_prepared = c->prepare(j);
    if (is_prepared) {
        seconds = median_seconds(start_contestant, c->finish, &timed);
        if (!spectrum_is_right(c, j, 0) || !spectrum_is_right(c, j, (size_t)j->frames * j->channels - 1))
            seconds = (double)NAN;
    }
    c->release();
    return seconds;
}

int verdict(void)
{
    return !all_right;
}
