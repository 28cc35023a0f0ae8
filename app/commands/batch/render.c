/* wavefall render */
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "output/table.h"
#include "output_conflicts.h"
#include "subcommands.h"

/* An input's name without its extension. A name such as "...wav" keeps that, since ".." would lead out of the
 * folder that it is put in. */
static path stem_of(const char *file)
{
    if (!file || strcmp(file, "-") == 0)
        return path_of(file ? "stdin" : "live");
    const char *name = base_name(file);
    const path stem = path_of("%.*s", (int)(extension(name) - name), name);
    return strcmp(stem.text, ".") == 0 || strcmp(stem.text, "..") == 0 ? path_of("%s", name) : stem;
}

/* The pattern with {} and {dir} filled in. What is filled in is not read again. */
static path output_name(const char *pattern, const char *file)
{
    const path stem = stem_of(file), folder = canonical(folder_of(file ? file : "").text);
    path made = {""};
    while (*pattern) {
        size_t consumed = 1 + strcspn(pattern + 1, "{");
        path part = path_of("%.*s", (int)consumed, pattern);
        if (strncmp(pattern, "{}", 2) == 0) {
            part = stem;
            consumed = 2;
        } else if (strncmp(pattern, "{dir}", 5) == 0) {
            part = path_of("%s", base_name(folder.text));
            consumed = 5;
        }
        made = path_of("%s%s", made.text, part.text);
        if (!*made.text && *part.text) /* The name is too long. */
            break;
        pattern += consumed;
    }
    return made;
}

/* Nobody can make in advance the folders that are named after inputs. */
static bool makes_folders(const char *pattern)
{
    return strchr(folder_of(pattern).text, '{') != NULL;
}

/* A folder that all outputs share is checked once, and not for each of thousands of inputs. */
static bool check_shared_folder(const char *pattern, error_text *error)
{
    if (makes_folders(pattern) || !strchr(pattern, '{'))
        return true;
    return is_writable(pattern, error);
}

static bool render(pass *ps, size_t index, const void *outputs, char **result, error_text *error)
{
    const char *output = ((char *const *)outputs)[index];
    *result = NULL;
    if (makes_folders(ps->settings->output) ? !make_folders(folder_of(output).text, error)
                                            : !is_writable(output, error))
        return false;
    ps->input.wants_exact_length = !table_format_for(output);
    return pass_open(ps, error) &&
           (table_format_for(output) ? render_table : render_picture)(ps, output, error);
}

int run_render(const arguments *a)
{
    const uint32_t inputs = MAX(a->file_count, 1);
    char **outputs = calloc(inputs, sizeof *outputs);
    error_text error = {0};
    bool named = outputs != NULL;
    for (uint32_t i = 0; named && i < inputs; i++)
        named =
            (outputs[i] = strdup(output_name(a->settings.output, a->file_count ? a->files[i] : NULL).text)) !=
            NULL;

    int status = named || NO_MEMORY(&error) ? check_outputs(a, outputs, inputs, &error) : EXIT_FAILED;
    if (!status && !check_shared_folder(a->settings.output, &error))
        status = EXIT_FAILED;
    if (status)
        print_message("%s", error.text);
    else
        status = run_batch(a, (batch_job){render, outputs, inputs > 1 || strchr(a->settings.output, '{')});
    for (uint32_t i = 0; outputs && i < inputs; i++)
        free(outputs[i]);
    free(outputs);
    return status;
}
