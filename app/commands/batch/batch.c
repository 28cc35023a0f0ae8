#include "batch.h"

#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "engine.h"
#include "interrupt.h"
#include "output/json.h"
#include "output/player.h"
#include "progress.h"
#include "stats_file.h"
#include "thread.h"
#include "workers.h"

/* Each engine on a GPU takes a few hundred megabytes of it. */
enum { MOST_ON_A_GPU = 4 };

#define SETTLING_S 0.3 /* that the generator plays before anything listens */

typedef struct {
    bool done;
    char *text;
} outcome;

typedef struct {
    const arguments *arguments;
    batch_job job;
    uint32_t inputs;
    desk *desks;
    atomic_bool failed;

    mutex lock;
    outcome *outcomes;
    uint32_t printed;
} batch;

static void print_in_order(batch *b, size_t index, char *text)
{
    mutex_lock(&b->lock);
    b->outcomes[index].done = true;
    b->outcomes[index].text = text;
    for (; b->printed < b->inputs && b->outcomes[b->printed].done; b->printed++) {
        char *next = b->outcomes[b->printed].text;
        if (next) {
            progress_end();
            puts(next);
            fflush(stdout);
        }
        free(next);
    }
    mutex_unlock(&b->lock);
}

static bool work(const batch *b, pass *ps, size_t index, char **text, error_text *error)
{
    const char *stats = ps->settings->stats;
    const bool worked = b->job.work(ps, index, b->job.context, text, error);
    pass_close(ps);
    if (!worked || (stats && !write_stats(stats, wf_engine_device(ps->desk->engine)->backend, &ps->input,
                                          &ps->format, &ps->feed.totals, error)))
        return false;
    *error = ps->failure;
    return !*error->text;
}

static void warn(const pass *ps, const char *about)
{
    const input_totals *totals = &ps->feed.totals;
    if (*ps->warning.text)
        print_message("warning: %s%s", about, ps->warning.text);
    if (totals->unusable)
        print_message("warning: %s" UNUSABLE_SAMPLES, about, (unsigned long long)totals->unusable);
    if (totals->dropped)
        print_message(
            "warning: %s%lld frames were lost; pictures show them as silence, and readings leave them out",
            about, (long long)totals->dropped);
}

static void run_one(void *context, size_t index, uint32_t worker)
{
    batch *b = context;
    const arguments *a = b->arguments;
    const char *file = a->file_count ? a->files[index] : NULL;
    if (interrupted()) {
        b->failed = true;
        print_in_order(b, index, NULL);
        return;
    }
    pass ps = {
        .settings = &a->settings, .desk = &b->desks[worker], .input = input_spec_for(&a->settings, file)};
    error_text error = {0};
    char *text = NULL;
    const bool ok = work(b, &ps, index, &text, &error);
    progress_add(1 - ps.progress, 0);

    const path about =
        file ? path_of("%.1000s: ", strcmp(file, "-") == 0 ? "stdin" : file) : path_of("%s", "");
    if (ok) {
        warn(&ps, about.text);
    } else {
        b->failed = true;
        print_message("%s%s", about.text, error.text);
    }
    if (!ok && !text && file && b->job.json_errors) {
        cJSON *line = cJSON_CreateObject();
        json_add_text(line, "input", file);
        json_add_text(line, "error", error.text);
        text = json_line(line);
    }
    print_in_order(b, index, text);
}

static bool is_playing(const player *generator, error_text *error)
{
    const player_status status = player_status_of(generator);
    return !status.finished || FAILED(error, "the generator cannot play: %s", status.error.text);
}

static bool start_generator(const settings *s, player **generator, error_text *error)
{
    if (s->generator.kind == SIGNAL_OFF)
        return true;
    if (!(*generator = player_start_signal(s->output_device ? s->output_device : "", generator_for(s))))
        return NO_MEMORY(error);
    while (player_status_of(*generator).seconds < SETTLING_S && is_playing(*generator, error) &&
           !interrupted())
        sleep_seconds(0.01);
    return is_playing(*generator, error);
}

/* An interrupt abandons a file. It only ends a stream, whose result cannot be had again. */
static bool should_cancel(void *context)
{
    const desk *d = context;
    return d->is_on_stream ? interrupted_again() : interrupted();
}

/* One input gets every core. Several get a core each, since decoding and compressing use only one. */
int run_batch(const arguments *a, batch_job job)
{
    const settings *s = &a->settings;
    catch_interrupts(); /* This comes before any engine, whose driver may hide that SIGHUP was ignored. */
    if (s->record || s->device)
        survive_broken_pipes();
    batch b = {a, job, MAX(a->file_count, 1), .lock = MUTEX_INITIALIZER};
    const bool on_gpu = s->engine.backend == WF_BACKEND_CUDA || s->engine.backend == WF_BACKEND_OPENCL;
    const uint32_t cores = core_count(), threads = MIN(MIN(b.inputs, cores), on_gpu ? MOST_ON_A_GPU : cores);
    workers *team = workers_create(threads);
    wf_engine_spec engine = s->engine;
    engine.threads = CEIL_DIV(cores, threads);
    player *generator = NULL;
    error_text error = {0};
    b.desks = calloc(threads, sizeof *b.desks);
    b.outcomes = calloc(b.inputs, sizeof *b.outcomes);
    bool ok = (team && b.desks && b.outcomes) || NO_MEMORY(&error);
    for (uint32_t i = 0; ok && i < threads; i++) {
        b.desks[i].may_accelerate = i < MOST_ON_A_GPU;
        ok = open_engine(engine, &b.desks[i].engine, &error);
        if (ok)
            wf_engine_set_cancellation(b.desks[i].engine, (wf_cancellation){should_cancel, &b.desks[i]});
    }
    if (ok && (ok = start_generator(s, &generator, &error))) {
        progress_begin(b.inputs);
        workers_run(team, b.inputs, run_one, &b);
        progress_end();
        ok = !generator || is_playing(generator, &error);
    }
    if (!ok)
        print_message("%s", error.text);
    player_close(generator);
    for (uint32_t i = 0; b.desks && i < threads; i++) {
        wf_engine_close(b.desks[i].engine);
        painter_close(&b.desks[i].painter);
    }
    free(b.desks);
    free(b.outcomes);
    workers_destroy(team);
    return ok && !b.failed ? EXIT_DONE : EXIT_FAILED;
}
