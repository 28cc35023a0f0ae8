#include "output_conflicts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "output/audio_writer.h"

/* A file that the run reads or writes. */
typedef struct {
    const char *name;
    char *identity; /* It is the same for every name of one file. It is NULL without memory. */
    bool is_written;
} file_use;

typedef struct {
    file_use *at;
    size_t count;
} file_uses;

/* A NULL name adds nothing. */
static void add_use(file_uses *uses, const char *name, bool is_written)
{
    if (!name)
        return;
    const bool is_stdin = !is_written && strcmp(name, "-") == 0;
    const file_info file = is_stdin ? file_info_of_stdin() : file_info_of(name);
    path identity = path_of("\n%llu %llu", (unsigned long long)file.device, (unsigned long long)file.inode);
    if (!file.is_regular)
        identity = canonical(name);
    uses->at[uses->count++] =
        (file_use){.name = name, .identity = strdup(identity.text), .is_written = is_written};
}

/* The order is by file, and within one file the inputs come first. */
static int compare_uses(const void *left, const void *right)
{
    const file_use *a = left, *b = right;
    const int order = strcmp(a->identity, b->identity);
    return order ? order : a->is_written - b->is_written;
}

static bool check_collisions(const file_uses *uses, error_text *error)
{
    qsort(uses->at, uses->count, sizeof *uses->at, compare_uses);
    for (size_t i = 1; i < uses->count; i++) {
        const file_use *use = &uses->at[i], *before = use - 1;
        if (!use->is_written || strcmp(before->identity, use->identity) != 0)
            continue;
        if (!before->is_written)
            return FAILED(error, "%s is both an input and an output; choose another name for the output",
                          use->name);
        return FAILED(
            error,
            "two outputs would both be %s; give them different names, with {} and {dir} for several inputs",
            use->name);
    }
    return true;
}

static bool is_binary(const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((unsigned char)bytes[i] < '\t')
            return true;
    return false;
}

static bool is_own_kind(const char *name, const char *start)
{
    static const struct {
        const char *extension, *start;
    } kinds[] = {{".png", "\x89PNG"}, {".npy", "\x93NUMPY"}, {".csv", "time_s,channel,"}};
    for (size_t i = 0; i < COUNT(kinds); i++)
        if (has_extension(name, kinds[i].extension))
            return strncmp(start, kinds[i].start, strlen(kinds[i].start)) == 0;
    return false;
}

/* An output replaces only what an earlier run could have written under its name, or a placeholder of at most
 * one short line. Statistics can have any name, so there the text has to be JSON, or be named so. */
static bool is_replaceable(const char *name, bool is_stats)
{
    if (!file_info_of(name).is_regular || is_standard_stream(name))
        return true;
    FILE *file = file_open_to_read(name);
    if (!file)
        return false;
    char start[1024] = "";
    const size_t count = fread(start, 1, sizeof start - 1, file);
    fclose(file);

    const bool is_text = !is_binary(start, count);
    if (is_stats)
        return count == 0 || (is_text && (*start == '{' || has_extension(name, ".json")));
    const size_t line = strcspn(start, "\r\n");
    const bool is_placeholder =
        is_text && count < sizeof(label) && line + strspn(start + line, "\r\n") == count;
    return is_placeholder || is_own_kind(name, start);
}

/* A recording goes on in NAME-002.wav and so on. */
static bool is_part_of_recording(const char *name, const char *recorded)
{
    const path whole = canonical(name), first = canonical(recorded);
    const size_t stem = (size_t)(extension(first.text) - first.text);
    if (strncmp(whole.text, first.text, stem) != 0 || whole.text[stem] != '-')
        return false;
    const char *number = whole.text + stem + 1;
    const size_t digits = strspn(number, "0123456789");
    return digits >= 3 && strcmp(number + digits, extension(first.text)) == 0;
}

static bool check_replacements(const settings *s, const file_uses *uses, error_text *error)
{
    for (const file_use *use = uses->at; use < uses->at + uses->count; use++) {
        if (!use->is_written || use->name == s->record)
            continue;
        if (s->record && is_part_of_recording(use->name, s->record))
            return FAILED(error, "the recording may go on in %s; choose another name for that output",
                          use->name);
        const bool is_stats = use->name == s->stats;
        if (!is_replaceable(use->name, is_stats))
            return FAILED(error,
                          "%s is a file of another kind, which no output replaces; choose another name%s",
                          use->name, is_stats ? " to follow --stats" : "");
    }
    return true;
}

static bool check_writable(const settings *s, error_text *error)
{
    if (s->record && !can_record(s->record, error))
        return false;
    if (s->screenshot && !is_writable(s->screenshot, error))
        return false;
    return !s->stats || is_writable(s->stats, error);
}

static int check_uses(const settings *s, const file_uses *uses, error_text *error)
{
    for (size_t i = 0; i < uses->count; i++) {
        if (!uses->at[i].identity) {
            error_set(error, NO_MEMORY_TEXT);
            return EXIT_FAILED;
        }
    }
    if (!check_collisions(uses, error) || !check_replacements(s, uses, error))
        return EXIT_USAGE;
    return check_writable(s, error) ? EXIT_DONE : EXIT_FAILED;
}

int check_outputs(const command_line *line, char *const *outputs, uint32_t count, error_text *error)
{
    const settings *s = &line->settings;
    const char *const written[] = {s->record, s->screenshot, s->stats};
    const size_t most = (size_t)line->word_count + count + COUNT(written) + COUNT(s->responses) + 1;
    file_uses uses = {.at = calloc(most, sizeof(file_use))};
    if (!uses.at) {
        error_set(error, NO_MEMORY_TEXT);
        return EXIT_FAILED;
    }
    for (uint32_t i = 0; i < count; i++)
        add_use(&uses, outputs[i], true);
    for (size_t i = 0; i < COUNT(written); i++)
        add_use(&uses, written[i], true);
    for (uint32_t i = 0; i < line->word_count; i++)
        add_use(&uses, line->words[i], false);
    for (size_t i = 0; i < COUNT(s->responses); i++)
        add_use(&uses, s->responses[i], false);
    add_use(&uses, s->trace, false);

    const int status = check_uses(s, &uses, error);
    for (size_t i = 0; i < uses.count; i++)
        free(uses.at[i].identity);
    free(uses.at);
    return status;
}
