/* This benchmark times whole jobs through the public interface, from host memory to host memory, on each GPU
 * back end and the CPU. */
#include <math.h>
#include <stdio.h>

#include "bench.h"
#include "common.h"
#include "reference.h"
#include "seeded.h"

enum { COLUMNS = 1920, ROWS = 1080, ENGINES = 3 };

static wf_engine *engines[ENGINES];

typedef struct {
    wf_stft_spec spec;
    wf_audio audio;
    wf_grid grid;
    size_t columns;
    bool replans; /* Each run makes a new plan, as a change of settings does. */
    wf_engine *engine;
    wf_stft *stft;
    float *levels;
} picture;

static void draw(void *context)
{
    picture *p = context;
    if (p->replans || !p->stft) {
        wf_stft_destroy(p->stft);
        wf_stft_create(p->engine, &p->spec, &p->stft);
    }
    if (p->stft)
        wf_stft_run(p->stft, &p->audio, &p->grid, 0, p->columns, p->levels);
}

/* Prints one row, in milliseconds, or in multiples of real time if `audio_seconds` is given. */
static void time_picture(const char *name, picture p, double audio_seconds)
{
    printf("| %s, FFT %u |", name, p.spec.size);
    const size_t height = (size_t)p.spec.channels * (p.spec.rows ? p.spec.rows : p.spec.size / 2 + 1),
                 last = p.columns - 1;
    for (size_t e = 0; e < ENGINES; e++) {
        double seconds = (double)NAN;
        p.engine = engines[e];
        p.stft = NULL;
        p.levels = allocate(p.columns * height, sizeof *p.levels);
        if (p.engine) {
            seconds = time_calls(draw, &p);
            is_right(stft_error(&p.spec, &p.audio, &p.grid, (int64_t)last, 1, p.levels + last * height),
                     1e-4);
        }
        if (audio_seconds > 0)
            cell(audio_seconds / seconds, 0, "x real time");
        else
            cell(seconds * 1e3, seconds < 1e-3 ? 3 : 1, " ms");
        wf_stft_destroy(p.stft);
        free(p.levels);
    }
    puts("");
}

static picture picture_of(wf_audio audio, double rate, uint32_t size, uint32_t hop, size_t columns)
{
    return (picture){
        .spec = {.size = size,
                 .channels = audio.channels,
                 .rows = ROWS / audio.channels,
                 .axis = {.scale = WF_SCALE_LOG, .low_hz = 20, .high_hz = rate / 2},
                 .rate = rate},
        .audio = audio,
        .grid = wf_grid_of_span(0, (double)audio.end / (double)columns, hop),
        .columns = columns,
    };
}

static void time_history(void)
{
    const int64_t frames = INT64_C(600) * 48000;
    wf_history *history;
    const wf_status status = wf_history_create(2, frames, &history);
    if (status)
        abort();
    wf_history_append(history, shared_noise(2 * (size_t)frames), frames);
    const uint32_t sizes[] = {16, 256, 1024, 4096, 16384, 32768};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        picture p = picture_of(wf_history_audio(history), 48000, sizes[i], sizes[i] / 4, COLUMNS);
        p.spec.resident_frames = frames;
        p.replans = true;
        time_picture("10 min of stereo history to 1920x1080, with a new plan", p, 0);
    }
    wf_history_destroy(history);
    const wf_audio fresh = wf_audio_of(shared_noise(2 * (size_t)frames), frames, 2);
    time_picture("The same from an array", picture_of(fresh, 48000, 4096, 1024, COLUMNS), 0);
    picture bins = {.spec = {.size = 4096, .channels = 2},
                    .audio = fresh,
                    .grid = wf_grid_of_hop(0, 1024),
                    .columns = 60 * 48000 / 1024};
    time_picture("1 min of stereo to bins", bins, 0);
    bins.columns = 1;
    time_picture("One stereo frame to bins", bins, 0);
}

typedef struct {
    wf_histogram *histogram;
    wf_audio audio;
    wf_grid grid;
    size_t frames;
    uint32_t *counts;
} counting;

static void count_levels(void *context)
{
    const counting *c = context;
    wf_histogram_run(c->histogram, &c->audio, &c->grid, 0, c->frames, c->counts);
}

/* Each run counts the audio of one refresh of a live view. */
static void time_persistence(uint32_t channels, uint32_t hop)
{
    enum { RATE = 192000, SIZE = 4096, CHECKED_FRAMES = 40 };
    const double seconds = 0.03;
    const wf_histogram_spec spec = {.size = SIZE,
                                    .channels = channels,
                                    .rate = RATE,
                                    .axis = {.scale = WF_SCALE_LOG, .low_hz = 21, .high_hz = 95000},
                                    .columns = 1150,
                                    .rows = 560 / channels,
                                    .low_db = -120};
    counting c = {.audio = wf_audio_of(shared_noise((size_t)channels * RATE), RATE, channels),
                  .grid = wf_grid_of_hop(SIZE / 2, hop),
                  .counts = allocate((size_t)channels * spec.rows * spec.columns, sizeof *c.counts)};
    printf("| Persistence of %u channels at 192 kHz, FFT %d, hop %u |", channels, SIZE, hop);
    for (size_t e = 0; e < ENGINES; e++) {
        double taken = (double)NAN;
        if (engines[e] && wf_histogram_create(engines[e], &spec, &c.histogram) == WF_OK) {
            c.frames = (size_t)(seconds * RATE / hop);
            taken = time_calls(count_levels, &c);
            c.frames = CHECKED_FRAMES;
            count_levels(&c);
            is_right((double)histogram_mismatches(&spec, &c.audio, &c.grid, 0, c.frames, c.counts), 0.5);
            wf_histogram_destroy(c.histogram);
        }
        cell(seconds / taken, 2, "x real time");
    }
    puts("");
    free(c.counts);
}

typedef struct {
    wf_fft *fft;
    const wf_complex *in;
    wf_complex *out;
    size_t count;
} transforms;

static void transform(void *context)
{
    const transforms *t = context;
    wf_fft_run(t->fft, WF_FORWARD, t->in, t->out, t->count);
}

static void time_transforms(uint32_t size)
{
    const size_t points = (size_t)1 << 24;
    transforms t = {.in = (const wf_complex *)shared_noise(2 * points), .count = points / size};
    printf("| 2^24 complex points, FFT %u |", size);
    for (size_t e = 0; e < ENGINES; e++) {
        const wf_status status = engines[e] ? wf_fft_create(engines[e], size, &t.fft) : WF_NO_DEVICE;
        const bool planned = status == WF_OK;
        t.out = allocate(points, sizeof *t.out);
        cell(planned ? 1e3 * time_calls(transform, &t) : (double)NAN, 1, " ms");
        if (planned) {
            is_right(fft_error(size, WF_FORWARD, t.in + points - size, t.out + points - size, 1), 1e-6);
            wf_fft_destroy(t.fft);
        }
        free(t.out);
    }
    puts("");
}

int main(void)
{
    printf("\nWhole jobs\n\n| Job |");
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_COUNT; b++) {
        wf_engine **engine = &engines[b - WF_BACKEND_CUDA];
        const wf_status status = wf_engine_open(&(wf_engine_spec){.backend = b}, engine);
        if (!status && b != WF_BACKEND_CPU && !wf_engine_device(*engine)->is_gpu) {
            wf_engine_close(*engine);
            *engine = NULL;
        }
        printf(" %s: %s |", wf_backend_names[b], *engine ? wf_engine_device(*engine)->name : "no GPU");
    }
    puts("\n|---|--:|--:|--:|");

    time_history();
    const int64_t frames = INT64_C(5) * 192000;
    const wf_audio array = wf_audio_of(shared_noise(64 * (size_t)frames), frames, 64);
    time_picture("64 channels at 192 kHz, 94% overlap", picture_of(array, 192000, 4096, 240, 500), 5);
    time_persistence(2, 256);
    time_persistence(2, 1);
    time_persistence(16, 1);
    time_transforms(1024);
    time_transforms(WF_MAX_FFT);
    for (size_t e = 0; e < ENGINES; e++)
        wf_engine_close(engines[e]);
    return verdict();
}
