/* From a user's request until the window has drawn the result: both threads' work, without the window
 * system's. */
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench.h"
#include "clock.h"
#include "scratch.h"
#include "seeded.h"
#include "spectrogram/spectrogram.h"
#include "window_driver.h"

enum { RATE = 48000, ROUNDS = 5 };

/* These are the seconds until the first new columns, until every column is at least sketched, and until all
 * are final. */
typedef struct {
    double first, covered, final;
} delays;

static delays await(driver *d, double began, bool to_the_end)
{
    const spectrogram *s = driver_view(d)->state;
    const uint64_t stamp = s->waterfall.stamp;
    const double deadline = driver_deadline();
    delays taken = {0};
    while ((to_the_end ? taken.final : taken.covered) == 0) {
        driver_step_before(d, deadline, "a whole picture");
        const double passed = seconds_now() - began;
        const bool has_columns = s->waterfall.geometry.lanes > 0 && task_is_answered(s->columns);
        if (taken.first == 0 && has_columns && s->waterfall.stamp != stamp)
            taken.first = passed;
        if (taken.covered == 0 && has_columns && !s->has_blanks)
            taken.covered = passed;
        if (session_is_settled(window_loop_session(d->loop)))
            taken.final = passed;
    }
    return taken;
}

static void time_change(driver *d, wf_backend backend, setting_id id, const char *from, const char *to)
{
    double seconds[3][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        if (strcmp(setting_text(driver_view(d)->settings, id), from) != 0)
            driver_set(d, id, from);
        await(d, seconds_now(), false);
        sleep_seconds(0.05);
        driver_set(d, id, to);
        const delays taken = await(d, seconds_now(), true);
        seconds[0][round] = taken.first;
        seconds[1][round] = taken.covered;
        seconds[2][round] = taken.final;
    }
    printf("| %s | --%s %s, %s in view |", wf_backend_names[backend], setting_row(id)->name, to,
           duration_label(timeline_span(d->timeline) / RATE).text);
    for (size_t i = 0; i < COUNT(seconds); i++)
        cell(1e3 * median(seconds[i], ROUNDS), 1, "");
    puts("");
}

static void time_changes(const char *file, wf_backend backend)
{
    static const char *const sizes[] = {"16", "256", "1024", "4096", "16384", "32768", "262144"};
    wf_engine *engine;
    const wf_status status = wf_engine_open(&(wf_engine_spec){.backend = backend}, &engine);
    const bool is_present =
        status == WF_OK && (backend == WF_BACKEND_CPU || wf_engine_device(engine)->is_gpu);
    wf_engine_close(engine);
    if (!is_present)
        return;
    driver *d = driver_start(label_of("%s --fft 4096 --backend %s", file, wf_backend_names[backend]).text);
    driver_settle(d);
    for (size_t i = 0; i < COUNT(sizes); i++)
        time_change(d, backend, SETTING(fft), "2048", sizes[i]);
    driver_set(d, SETTING(fft), "4096");
    driver_send(d, (ui_event){.kind = EVENT_WHEEL, .x = 500, .y = 300, .up = 2 * log2(10)});
    time_change(d, backend, SETTING(mode), "standard", "reassigned");
    time_change(d, backend, SETTING(mode), "standard", "multires");
    driver_set(d, SETTING(mode), "standard");
    time_change(d, backend, SETTING(pitch), "off", "on");
    driver_stop(d);
}

/* The file is 16-bit stereo: a minute of noise, and then a hole that takes no room on the disk. */
static void write_long_file(const char *file, int64_t seconds)
{
    SF_INFO info = {.samplerate = RATE, .channels = 2, .format = SF_FORMAT_RF64 | SF_FORMAT_PCM_16};
    SNDFILE *sound = sf_open(file, SFM_WRITE, &info);
    sf_writef_float(sound, shared_noise((size_t)2 * 60 * RATE), (sf_count_t)60 * RATE);
    sf_count_t frames = seconds * RATE - 1;
    sf_command(sound, SFC_FILE_TRUNCATE, &frames, sizeof frames);
    sf_writef_float(sound, (float[2]){0}, 1);
    sf_close(sound);
}

static void time_opening(const char *file, const char *name)
{
    const double began = seconds_now();
    driver *d = driver_start(label_of("%s --backend cpu", file).text);
    const delays taken = await(d, began, true);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("| cpu | Opening %s, in %ld MB |", name, usage.ru_maxrss / 1000);
    cell(1e3 * fmin(taken.first, taken.covered), 1, "");
    cell(1e3 * taken.covered, 1, "");
    cell(1e3 * taken.final, 1, "");
    puts("");
    driver_stop(d);
}

int main(int argc, char **argv)
{
    driver_prepare(argc, argv);
    const char *file = "in.wav";
    void *folder;
    enter_scratch(&folder);
    puts("\nThe window at 1280x720 on 48 kHz stereo, in milliseconds\n\n"
         "| Back end | Request | First columns | All sketched | All final |\n|---|---|--:|--:|--:|");
    write_long_file(file, 36000);
    time_opening(file, "ten hours");
    write_wav(file, RATE, 2, shared_noise((size_t)2 * 60 * RATE), (int64_t)60 * RATE, (int64_t)600 * RATE);
    time_opening(file, "ten minutes");
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_COUNT; b++)
        time_changes(file, b);
    return leave_scratch(&folder);
}
