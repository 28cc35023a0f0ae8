/* wavefall render: names the outputs, shares the inputs among threads and reports on each. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "interrupt.h"
#include "output/claims.h"
#include "output/json.h"
#include "output/stats.h"
#include "output/table.h"
#include "pass.h"
#include "progress.h"
#include "workers.h"

/* Each engine on a GPU takes a few hundred megabytes of it. */
enum { MOST_ON_A_GPU = 4 };

typedef struct {
    const arguments *arguments;
    char **outputs;
    desk *desks;
    atomic_bool failed;
} batch;

/* The pattern with {} and {dir} filled in. What is filled in is not read again. */
static path output_name(const char *pattern, const char *file)
{
    const char *name = !file ? "live" : strcmp(file, "-") == 0 ? "stdin" : base_name(file);
    const path folder = canonical(folder_of(file ? file : "").text);
    path made = {""};
    while (*pattern) {
        const bool stem = strncmp(pattern, "{}", 2) == 0, dir = strncmp(pattern, "{dir}", 5) == 0;
        const char *part = stem ? name : dir ? base_name(folder.text) : pattern;
        const size_t length = stem  ? (size_t)(extension(name) - name)
                              : dir ? strlen(part)
                                    : 1 + strcspn(pattern + 1, "{");
        made = path_of("%s%.*s", made.text, (int)length, part);
        if (!*made.text && length > 0)
            break;
        pattern += stem ? 2 : dir ? 5 : length;
    }
    return made;
}

static bool render(pass *ps, const char *output, problem *p)
{
    const settings *s = ps->settings;
    /* Nobody can make in advance the folders that are named after inputs. */
    const bool made_folder = strchr(folder_of(s->output).text, '{') != NULL;
    if (made_folder ? !make_folders(folder_of(output).text, p) : !is_writable(output, p))
        return false;
    const bool rendered =
        pass_open(ps, p) && (table_format_for(output) ? render_table : render_picture)(ps, output, p);
    pass_close(ps);
    if (!rendered)
        return false;
    if (s->stats && !write_stats(s->stats, wf_engine_device(ps->desk->engine)->backend, &ps->input,
                                 &ps->format, &ps->feed.totals, p))
        return false;
    *p = ps->failure;
    return !*p->text;
}

static void render_one(void *context, size_t index, uint32_t worker)
{
    batch *b = context;
    const arguments *a = b->arguments;
    const char *file = a->file_count ? a->files[index] : NULL;
    if (interrupted()) {
        b->failed = true;
        return;
    }
    pass ps = {
        .settings = &a->settings, .desk = &b->desks[worker], .input = input_spec_for(&a->settings, file)};
    problem p = {0};
    const bool sound = render(&ps, b->outputs[index], &p);
    progress_add(1 - ps.progress, 0);

    const path about =
        file ? path_of("%.1000s: ", strcmp(file, "-") == 0 ? "stdin" : file) : path_of("%s", "");
    const tally *totals = &ps.feed.totals;
    if (sound && *ps.warning.text)
        complain("warning: %s%s", about.text, ps.warning.text);
    if (sound && totals->unusable)
        complain("warning: %s" UNUSABLE_SAMPLES, about.text, (unsigned long long)totals->unusable);
    if (sound && totals->dropped)
        complain("warning: %lld frames were lost and count as silence", (long long)totals->dropped);
    if (sound)
        return;
    b->failed = true;
    complain("%s%s", about.text, p.text);
    if (a->file_count > 1 || (file && strchr(a->settings.output, '{'))) {
        cJSON *line = cJSON_CreateObject();
        json_add_text(line, "input", file);
        json_add_text(line, "error", p.text);
        json_print(stdout, line);
    }
}

/* One input gets every core. Several get a core each, since decoding and compressing use only one. */
static bool render_all(batch *b, uint32_t inputs, problem *p)
{
    const settings *s = &b->arguments->settings;
    const bool on_gpu = s->engine.backend == WF_BACKEND_CUDA || s->engine.backend == WF_BACKEND_OPENCL;
    const uint32_t cores = wf_core_count(), threads = MIN(MIN(inputs, cores), on_gpu ? MOST_ON_A_GPU : cores);
    workers *team = wf_workers_create(threads);
    b->desks = calloc(threads, sizeof *b->desks);
    bool sound = (team && b->desks) || NO_MEMORY(p);
    for (uint32_t i = 0; sound && i < threads; i++) {
        b->desks[i].may_accelerate = i < MOST_ON_A_GPU;
        sound = open_engine(s, CEIL_DIV(cores, threads), &b->desks[i].engine, p);
    }
    if (sound) {
        catch_interrupts();
        progress_begin(inputs);
        wf_workers_run(team, inputs, render_one, b);
        progress_end();
    }
    for (uint32_t i = 0; b->desks && i < threads; i++) {
        wf_engine_close(b->desks[i].engine);
        painter_close(&b->desks[i].painter);
    }
    free(b->desks);
    wf_workers_destroy(team);
    return sound;
}

int run_render(const arguments *a)
{
    const uint32_t inputs = MAX(a->file_count, 1);
    batch b = {.arguments = a, .outputs = calloc(inputs, sizeof *b.outputs)};
    problem p = {0};
    bool named = b.outputs != NULL;
    for (uint32_t i = 0; named && i < inputs; i++)
        named = (b.outputs[i] = strdup(
                     output_name(a->settings.output, a->file_count ? a->files[i] : NULL).text)) != NULL;

    int status = named || NO_MEMORY(&p) ? check_outputs(a, b.outputs, inputs, &p) : EXIT_FAILED;
    if (!status && (!render_all(&b, inputs, &p) || b.failed))
        status = EXIT_FAILED;
    if (*p.text)
        complain("%s", p.text);
    for (uint32_t i = 0; b.outputs && i < inputs; i++)
        free(b.outputs[i]);
    free(b.outputs);
    return status;
}
