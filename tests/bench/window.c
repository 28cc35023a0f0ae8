/* From a user's request until the window has drawn the result: both threads' work, without the window
 * system's. */
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench.h"
#include "clock.h"
#include "pilot.h"
#include "seeded.h"

enum { RATE = 48000, ROUNDS = 5 };

typedef struct {
    double first, covered, final;
} delays;

static bool is_loaded(const session *s)
{
    return s->intake.state > INPUT_RUNNING;
}

/* Until the first new columns, until every column is at least sketched, and until all are final. */
static delays await(pilot *p, double began, bool to_the_end)
{
    session *s = &p->session;
    delays d = {0};
    while ((to_the_end ? d.final : d.covered) == 0) {
        pilot_step(p);
        screen_draw(&s->screen, &s->scene, 0, 0);
        const double passed = seconds_now() - began;
        const bool viewing = s->wishes.view.width > 0;
        d.first = d.first > 0 || !viewing || s->analysed == 0 ? d.first : passed;
        d.covered = d.covered > 0 || !viewing || s->blanks ? d.covered : passed;
        d.final = s->analysed == 1 && is_loaded(s) ? passed : 0;
    }
    return d;
}

static void time_change(pilot *p, const char *name, const char *from, const char *to)
{
    double seconds[3][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        pilot_set(p, name, from);
        await(p, seconds_now(), false);
        sleep_seconds(0.05);
        const double began = seconds_now();
        pilot_set(p, name, to);
        const delays d = await(p, began, true);
        seconds[0][round] = d.first, seconds[1][round] = d.covered, seconds[2][round] = d.final;
    }
    printf("| %s | --%s %s, %s in view |", wf_backend_names[p->session.device.backend], name, to,
           duration_label(view_span(&p->session) / RATE).text);
    for (size_t i = 0; i < COUNT(seconds); i++)
        cell(1e3 * median(seconds[i], ROUNDS), 1, "");
    puts("");
}

static void time_changes(const char *file, wf_backend backend)
{
    static const char *const sizes[] = {"16", "256", "1024", "4096", "16384", "32768", "262144"};
    wf_engine *engine;
    const bool present = !wf_engine_open(&(wf_engine_spec){.backend = backend}, &engine) &&
                         (backend == WF_BACKEND_CPU || wf_engine_device(engine)->is_gpu);
    wf_engine_close(engine);
    if (!present)
        return;
    pilot *p = pilot_start(label_of("%s --backend %s", file, wf_backend_names[backend]).text);
    pilot_settle(p);
    for (size_t i = 0; i < COUNT(sizes); i++)
        time_change(p, "fft", "2048", sizes[i]);
    pilot_set(p, "fft", "4096");
    pilot_request(p, (ui_request){ACT_ZOOM, .by.x = log2(10)});
    time_change(p, "mode", "standard", "reassigned");
    time_change(p, "mode", "standard", "multires");
    pilot_set(p, "mode", "standard");
    time_change(p, "pitch", "off", "on");
    pilot_stop(p);
}

/* 16-bit stereo: a minute of noise, and then a hole that takes no room on the disk. */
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
    pilot *p = pilot_start(label_of("%s --backend cpu", file).text);
    const delays d = await(p, began, true);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("| cpu | Opening %s, in %ld MB |", name, usage.ru_maxrss / 1000);
    cell(1e3 * (d.first < d.covered ? d.first : d.covered), 1, ""), cell(1e3 * d.covered, 1, ""),
        cell(1e3 * d.final, 1, "");
    puts("");
    pilot_stop(p);
}

int main(void)
{
    char file[] = "/tmp/wavefall-XXXXXX";
    close(mkstemp(file));
    puts("\nThe window at 1280x720 on 48 kHz stereo, in milliseconds\n\n"
         "| Back end | Request | First columns | All sketched | All final |\n|---|---|--:|--:|--:|");
    write_long_file(file, 36000);
    time_opening(file, "ten hours");
    write_wav(file, RATE, 2, shared_noise((size_t)2 * 60 * RATE), (int64_t)60 * RATE, (int64_t)600 * RATE);
    time_opening(file, "ten minutes");
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_COUNT; b++)
        time_changes(file, b);
    return unlink(file);
}
