#include "output_names.h"

#include <stdlib.h>
#include <string.h>

#include "path.h"

/* Returns an input's name without its extension. A name such as "...wav" keeps that, since ".." would lead
 * out of the folder that it is put in. */
static path stem_of(const char *file)
{
    if (!file)
        return path_of("live");
    if (strcmp(file, "-") == 0)
        return path_of("stdin");
    const char *name = base_name(file);
    const path stem = path_of("%.*s", (int)(extension(name) - name), name);
    if (strcmp(stem.text, ".") == 0 || strcmp(stem.text, "..") == 0)
        return path_of("%s", name);
    return stem;
}

/* Fills in {} and {dir}. What is filled in is not read again. */
static path fill_pattern(const char *pattern, const char *file)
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

static bool fill_names(output_names *names, const command_line *line, error_text *error)
{
    const uint32_t count = MAX(line->word_count, 1);
    names->at = calloc(count, sizeof *names->at);
    if (!names->at)
        return NO_MEMORY(error);
    names->count = count;
    for (uint32_t i = 0; i < count; i++) {
        names->at[i] =
            strdup(fill_pattern(names->pattern, line->word_count > 0 ? line->words[i] : NULL).text);
        if (!names->at[i])
            return NO_MEMORY(error);
    }
    return true;
}

bool output_names_make(output_names *names, const command_line *line, error_text *error)
{
    const char *pattern = line->settings.output;
    *names = (output_names){.pattern = pattern};
    if (!fill_names(names, line, error))
        return false;

    /* A folder that all outputs share is checked once, and not for each of thousands of inputs. */
    const bool shares_folder = strchr(pattern, '{') && !makes_folders(pattern);
    return !shares_folder || is_writable(pattern, error);
}

bool output_names_prepare(const output_names *names, size_t index, error_text *error)
{
    if (makes_folders(names->pattern))
        return make_folders(folder_of(names->at[index]).text, error);
    return is_writable(names->at[index], error);
}

void output_names_free(output_names *names)
{
    for (uint32_t i = 0; i < names->count; i++)
        free(names->at[i]);
    free(names->at);
    *names = (output_names){0};
}
