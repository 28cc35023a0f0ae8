/* This benchmark times the CPU back end, through the public interface, beside the loop that a programmer
 * would write first. */
#include <fftw3.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include <wavefall/stft.h>

#include "bench.h"
#include "common.h"
#include "seeded.h"

static job current;
static float *levels;

static size_t bins(void)
{
    return current.size / 2 + 1;
}

static void begin(const job *j)
{
    current = *j;
    levels = allocate((size_t)j->frames * j->channels * bins(), sizeof *levels);
}

static void fetch(size_t spectrum, float *levels_db)
{
    memcpy(levels_db, levels + spectrum * bins(), bins() * sizeof *levels);
}

static struct {
    float *frame;
    fftwf_complex *spectrum;
    fftwf_plan plan;
} plain;

static bool prepare_plain(const job *j)
{
    begin(j);
    plain.frame = fftwf_alloc_real(j->size);
    plain.spectrum = fftwf_alloc_complex(bins());
    fftwf_set_timelimit(2.0);
    plain.plan = fftwf_plan_dft_r2c_1d((int)j->size, plain.frame, plain.spectrum, FFTW_MEASURE);
    fftwf_forget_wisdom(); /* Our own plans would otherwise profit from it. */
    return true;
}

static void run_plain(void)
{
    const size_t size = current.size, count = bins();
    for (size_t t = 0; t < (size_t)current.frames * current.channels; t++) {
        const float *samples =
            current.signals + t % current.channels * current.pitch + t / current.channels * current.hop;
        for (size_t i = 0; i < size; i++)
            plain.frame[i] = samples[i] * current.window[i];
        fftwf_execute(plain.plan);
        for (size_t k = 0; k < count; k++) {
            const float re = plain.spectrum[k][0], im = plain.spectrum[k][1];
            levels[t * count + k] =
                10.0f * log10f((k == 0 || k + 1 == count ? 1.0f : 4.0f) * (re * re + im * im) + 1e-20f);
        }
    }
}

static void release_plain(void)
{
    fftwf_destroy_plan(plain.plan);
    fftwf_free(plain.frame);
    fftwf_free(plain.spectrum);
    free(levels);
}

static struct {
    uint32_t threads;
    wf_engine *engine;
    wf_stft *stft;
    float *interleaved;
} ours;

static bool prepare_ours(const job *j)
{
    begin(j);
    ours.interleaved = allocate((size_t)j->pitch * j->channels, sizeof(float));
    for (size_t i = 0; i < (size_t)j->pitch * j->channels; i++)
        ours.interleaved[i] = j->signals[i % j->channels * j->pitch + i / j->channels];
    ours.stft = NULL;
    wf_status status =
        wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU, .threads = ours.threads}, &ours.engine);
    if (!status)
        status = wf_stft_create(ours.engine, &(wf_stft_spec){.size = j->size, .channels = j->channels},
                                &ours.stft);
    return !status;
}

static void run_ours(void)
{
    const wf_audio audio = wf_audio_of(ours.interleaved, current.pitch, current.channels);
    const wf_grid grid = wf_grid_of_hop(current.size / 2, current.hop);
    wf_stft_run(ours.stft, &audio, &grid, 0, current.frames, levels);
}

static void release_ours(void)
{
    wf_stft_destroy(ours.stft);
    wf_engine_close(ours.engine);
    free(ours.interleaved);
    free(levels);
}

static void compare(uint32_t size, uint32_t hop, uint32_t channels, size_t samples)
{
    static const contestant plain_loop = {
        .prepare = prepare_plain, .start = run_plain, .fetch = fetch, .release = release_plain};
    static const contestant wavefall = {
        .prepare = prepare_ours, .start = run_ours, .fetch = fetch, .release = release_ours};
    const job j = make_job(size, hop, channels, samples);
    const double microseconds = 1e6 / j.frames / channels;
    printf("| %u | %u | %u | %u |", size, hop, channels, j.frames);
    double peer = (double)NAN, one = peer, two = peer;
    /* The best of three counts, because a virtual machine's second core is not always there. */
    for (uint32_t turn = 0; turn < 3; turn++) {
        peer = fmin(peer, time_job(&plain_loop, &j));
        ours.threads = 1;
        one = fmin(one, time_job(&wavefall, &j));
        ours.threads = 2;
        two = fmin(two, time_job(&wavefall, &j));
    }
    cell(peer * microseconds, 3, "");
    cell(one * microseconds, 3, "");
    cell(peer / one, 1, "x");
    cell(one / two, 2, "x");
    puts("");
}

int main(void)
{
    const size_t samples = (size_t)1 << 25;
    puts("\nCPU, microseconds a frame\n\n"
         "| FFT | Hop | Channels | Frames | Plain FFTW loop | Wavefall, one core | Ratio | Gain from a "
         "second core |\n"
         "|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (uint32_t size = WF_MIN_FFT; size <= WF_MAX_FFT; size *= 2)
        compare(size, size / 4, 1, samples);
    compare(4096, 2048, 1, samples);
    compare(4096, 128, 1, samples);
    compare(4096, 1001, 1, samples);
    compare(4096, 1024, 2, samples);
    compare(4096, 1024, 64, samples);
    compare(4096, 1024, 1, 1);
    return verdict();
}
