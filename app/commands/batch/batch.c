#include "batch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "engine.h"
#include "interrupt.h"
#include "output/json.h"
#include "output/player.h"
#include "output_conflicts.h"
#include "progress_bar.h"
#include "stats_file.h"
#include "thread.h"
#include "workers.h"

/* Each engine on a GPU takes a few hundred megabytes of it. */
enum { MOST_ON_A_GPU = 4 };

#define SETTLING_S 0.3 /* The generator plays this long before anything listens. */

typedef struct {
    bool is_done;
    char *text;
} outcome;

typedef struct {
    const command_line *line;
    batch_job job;
    uint32_t input_count, worker_count;
    batch_worker *workers;
    atomic_bool has_failed;

    mutex lock;
    outcome *outcomes;
    uint32_t printed;
} batch;

static uint32_t count_stdin(const command_line *line)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < line->word_count; i++)
        count += strcmp(line->words[i], "-") == 0;
    return count;
}

bool check_batch_options(const command_line *line, const char *command_name, error_text *error)
{
    const settings *s = &line->settings;
    const bool generates = s->generator.kind != SIGNAL_OFF, is_signal = setting_was_given(s, SETTING(signal));
    if (line->word_count == 0 && !s->device && !is_signal)
        return FAILED(error, "%s needs an input: files, - for stdin, --device or --signal", command_name);
    if (is_signal && s->duration_s == 0 && isnan(s->time.high))
        return FAILED(error, "a signal never ends; add --duration");
    if (line->word_count > 1 && (s->record || s->stats))
        return FAILED(error, "--record and --stats describe one input; give only one");
    if (count_stdin(line) > 1)
        return FAILED(error, "stdin can be read only once; give - only once");
    if (s->split_s > 0 && !s->record)
        return FAILED(error, "--split divides a recording; add --record");
    if (generates && !s->device)
        return FAILED(error,
                      "--generate plays for a --device to hear; to analyse a signal itself, use --signal");
    if (!generates && (s->output_device || setting_was_given(s, SETTING(generator_db))))
        return FAILED(error, "nothing is played without --generate; add it");
    return check_input_options(line, error);
}

static void print_in_order(batch *b, size_t index, char *text)
{
    mutex_lock(&b->lock);
    b->outcomes[index].is_done = true;
    b->outcomes[index].text = text;
    for (; b->printed < b->input_count && b->outcomes[b->printed].is_done; b->printed++) {
        char *next = b->outcomes[b->printed].text;
        if (next) {
            progress_bar_clear();
            puts(next);
            fflush(stdout);
        }
        free(next);
    }
    mutex_unlock(&b->lock);
}

static bool work(const batch *b, batch_pass *pass, size_t index, char **text, error_text *error)
{
    const bool has_worked = b->job.work(pass, index, b->job.context, text, error);
    pass_close(pass);
    if (!has_worked)
        return false;
    const char *stats = pass->settings->stats;
    const wf_backend backend = wf_engine_device(pass->worker->engine)->backend;
    if (stats && !write_stats(stats, backend, &pass->input, &pass->format, &pass->feed.totals, error))
        return false;
    *error = pass->failure;
    return !has_error(error);
}

static void warn(const batch_pass *pass, const char *about)
{
    const input_totals *totals = &pass->feed.totals;
    if (has_error(&pass->warning))
        print_diagnostic("warning: %s%s", about, pass->warning.text);
    if (totals->unusable_samples > 0)
        print_diagnostic("warning: %s" UNUSABLE_SAMPLES, about, (unsigned long long)totals->unusable_samples);
    if (totals->dropped_frames > 0)
        print_diagnostic(
            "warning: %s%lld frames were lost; pictures show them as silence, and readings leave them out",
            about, (long long)totals->dropped_frames);
}

/* Returns what a message about this input begins with. */
static path message_prefix(const char *file)
{
    if (!file)
        return (path){""};
    return path_of("%.1000s: ", strcmp(file, "-") == 0 ? "stdin" : file);
}

static char *json_error(const char *file, const error_text *error)
{
    cJSON *line = cJSON_CreateObject();
    json_add_text(line, "input", file);
    json_add_text(line, "error", error->text);
    return json_line(line);
}

static void run_one(void *context, size_t index, uint32_t worker)
{
    batch *b = context;
    if (interrupted()) {
        b->has_failed = true;
        print_in_order(b, index, NULL);
        return;
    }
    const settings *s = &b->line->settings;
    const char *file = b->line->word_count > 0 ? b->line->words[index] : NULL;
    batch_pass pass = {.settings = s, .worker = &b->workers[worker], .input = input_spec_for(s, file)};
    error_text error = {0};
    char *text = NULL;
    const bool ok = work(b, &pass, index, &text, &error);
    progress_bar_add(1 - pass.progress, 0);

    if (ok) {
        warn(&pass, message_prefix(file).text);
    } else {
        b->has_failed = true;
        print_diagnostic("%s%s", message_prefix(file).text, error.text);
        if (!text && file && b->job.has_json_errors)
            text = json_error(file, &error);
    }
    print_in_order(b, index, text);
}

/* It accepts NULL, for no generator. */
static bool check_generator(const player *generator, error_text *error)
{
    if (!generator)
        return true;
    const player_status status = player_status_of(generator);
    if (status.finished)
        return FAILED(error, "the generator cannot play: %s", status.error.text);
    return true;
}

static bool start_generator(const settings *s, player **generator, error_text *error)
{
    if (s->generator.kind == SIGNAL_OFF)
        return true;
    *generator = player_start_signal(s->output_device ? s->output_device : "", generator_for(s));
    if (!*generator)
        return NO_MEMORY(error);
    player_status status = player_status_of(*generator);
    while (status.seconds < SETTLING_S && !status.finished && !interrupted()) {
        sleep_seconds(0.01);
        status = player_status_of(*generator);
    }
    return check_generator(*generator, error);
}

/* An interrupt abandons a file. It only ends a stream, whose result cannot be had again. */
static bool should_cancel(void *context)
{
    const batch_worker *worker = context;
    return worker->is_on_stream ? interrupted_again() : interrupted();
}

/* One input gets every core. Several get a core each, since decoding and compressing use only one. */
static bool open_workers(batch *b, error_text *error)
{
    wf_engine_spec engine = b->line->settings.engine;
    const uint32_t cores = core_count();
    uint32_t count = MIN(b->input_count, cores);
    if (engine.backend == WF_BACKEND_CUDA || engine.backend == WF_BACKEND_OPENCL)
        count = MIN(count, MOST_ON_A_GPU);
    engine.threads = CEIL_DIV(cores, count);

    b->workers = calloc(count, sizeof *b->workers);
    if (!b->workers)
        return NO_MEMORY(error);
    b->worker_count = count;
    for (uint32_t i = 0; i < count; i++) {
        batch_worker *worker = &b->workers[i];
        worker->may_start_gpu = i < MOST_ON_A_GPU;
        if (!open_engine(engine, &worker->engine, error))
            return false;
        wf_engine_set_cancellation(worker->engine, (wf_cancellation){should_cancel, worker});
    }
    return true;
}

static void close_workers(batch *b)
{
    for (uint32_t i = 0; i < b->worker_count; i++) {
        wf_engine_close(b->workers[i].engine);
        painter_close(&b->workers[i].painter);
    }
    free(b->workers);
}

static bool run_inputs(batch *b, error_text *error)
{
    workers *team = workers_create(b->worker_count);
    b->outcomes = calloc(b->input_count, sizeof *b->outcomes);
    const bool has_memory = team && b->outcomes;
    if (has_memory) {
        progress_bar_begin(b->input_count);
        workers_run(team, b->input_count, run_one, b);
        progress_bar_clear();
    } else {
        error_set(error, NO_MEMORY_TEXT);
    }
    free(b->outcomes);
    workers_destroy(team);
    return has_memory;
}

int run_batch(const command_line *line, batch_job job)
{
    const settings *s = &line->settings;
    error_text error = {0};
    const int status = check_outputs(line, job.outputs, job.outputs ? MAX(line->word_count, 1) : 0, &error);
    if (status != EXIT_DONE) {
        print_diagnostic("%s", error.text);
        return status;
    }
    catch_interrupts(); /* This comes before any engine, whose driver may hide that SIGHUP was ignored. */
    if (s->record || s->device)
        survive_broken_pipes();

    batch b = {.line = line, .job = job, .input_count = MAX(line->word_count, 1), .lock = MUTEX_INITIALIZER};
    player *generator = NULL;
    const bool ok = open_workers(&b, &error) && start_generator(s, &generator, &error) &&
                    run_inputs(&b, &error) && check_generator(generator, &error);
    if (!ok)
        print_diagnostic("%s", error.text);
    player_close(generator);
    close_workers(&b);
    return ok && !b.has_failed ? EXIT_DONE : EXIT_FAILED;
}
