/* wavefall render */
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "output/claims.h"
#include "output/table.h"
#include "subcommands.h"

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

static bool render(pass *ps, size_t index, const void *outputs, char **result, problem *p)
{
    const char *output = ((char *const *)outputs)[index];
    *result = NULL;
    /* Nobody can make in advance the folders that are named after inputs. */
    const bool made_folder = strchr(folder_of(ps->settings->output).text, '{') != NULL;
    if (made_folder ? !make_folders(folder_of(output).text, p) : !is_writable(output, p))
        return false;
    return pass_open(ps, p) && (table_format_for(output) ? render_table : render_picture)(ps, output, p);
}

int run_render(const arguments *a)
{
    const uint32_t inputs = MAX(a->file_count, 1);
    char **outputs = calloc(inputs, sizeof *outputs);
    problem p = {0};
    bool named = outputs != NULL;
    for (uint32_t i = 0; named && i < inputs; i++)
        named =
            (outputs[i] = strdup(output_name(a->settings.output, a->file_count ? a->files[i] : NULL).text)) !=
            NULL;

    int status = named || NO_MEMORY(&p) ? check_outputs(a, outputs, inputs, &p) : EXIT_FAILED;
    if (status)
        complain("%s", p.text);
    else
        status = run_batch(a, (batch_job){render, outputs, inputs > 1 || strchr(a->settings.output, '{')});
    for (uint32_t i = 0; outputs && i < inputs; i++)
        free(outputs[i]);
    free(outputs);
    return status;
}
