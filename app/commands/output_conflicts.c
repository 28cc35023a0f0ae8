#include "output_conflicts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "output/audio_writer.h"

typedef struct {
    const char *name;
    char *identity; /* the same for every name of one file */
    bool written;
} claim;

static claim claim_on(const char *name, bool written)
{
    struct stat file;
    const bool exists =
        (!written && strcmp(name, "-") == 0 ? fstat(STDIN_FILENO, &file) : stat(name, &file)) == 0;
    const path identity = exists && S_ISREG(file.st_mode)
                              ? path_of("\n%ju %ju", (uintmax_t)file.st_dev, (uintmax_t)file.st_ino)
                              : canonical(name);
    return (claim){name, strdup(identity.text), written};
}

/* By file, and there the inputs first. */
static int compare(const void *left, const void *right)
{
    const claim *a = left, *b = right;
    const int order = strcmp(a->identity, b->identity);
    return order ? order : a->written - b->written;
}

static int find_collision(claim *claims, size_t count, error_text *error)
{
    for (size_t i = 0; i < count; i++)
        if (!claims[i].identity)
            return NO_MEMORY(error) ? EXIT_DONE : EXIT_FAILED;
    qsort(claims, count, sizeof *claims, compare);
    for (size_t i = 1; i < count; i++) {
        if (!claims[i].written || strcmp(claims[i - 1].identity, claims[i].identity) != 0)
            continue;
        if (claims[i - 1].written)
            error_set(
                error,
                "two outputs would both be %s; give them different names, with {} and {dir} for several "
                "inputs",
                claims[i].name);
        else
            error_set(error, "%s is both an input and an output; choose another name for the output",
                      claims[i].name);
        return EXIT_USAGE;
    }
    return EXIT_DONE;
}

static bool is_binary(const char *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if ((unsigned char)bytes[i] < '\t')
            return true;
    return false;
}

/* An output replaces only what an earlier run could have written under its name, or plain text. A name for
 * statistics can be any, so there the text has to be JSON, or be named so. */
static bool is_replaceable(const char *name, bool is_stats)
{
    static const struct {
        const char *extension, *magic;
    } binary_kinds[] = {{".png", "\x89PNG"}, {".npy", "\x93NUMPY"}};
    struct stat status;
    if (stat(name, &status) != 0 || !S_ISREG(status.st_mode) || is_standard_stream(name))
        return true;
    char start[1024] = "";
    FILE *file = fopen(name, "rbe");
    if (!file)
        return false;
    const size_t count = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    if (is_stats)
        return count == 0 || (!is_binary(start, count) && (*start == '{' || has_extension(name, ".json")));
    for (size_t i = 0; i < COUNT(binary_kinds); i++)
        if (has_extension(name, binary_kinds[i].extension) &&
            strncmp(start, binary_kinds[i].magic, strlen(binary_kinds[i].magic)) == 0)
            return true;
    return !is_binary(start, count);
}

/* A recording goes on in NAME-002.wav and so on. */
static bool is_part_of_recording(const char *name, const char *recording)
{
    const path whole = canonical(name), first = canonical(recording);
    const size_t stem = (size_t)(extension(first.text) - first.text);
    if (strncmp(whole.text, first.text, stem) != 0 || whole.text[stem] != '-')
        return false;
    const char *number = whole.text + stem + 1;
    const size_t digits = strspn(number, "0123456789");
    return digits >= 3 && strcmp(number + digits, extension(first.text)) == 0;
}

static bool check_replacement(const settings *s, const char *name, error_text *error)
{
    if (s->record && is_part_of_recording(name, s->record))
        return FAILED(error, "the recording may go on in %s; choose another name for that output", name);
    if (!is_replaceable(name, name == s->stats))
        return FAILED(error, "%s is a file of another kind, which no output replaces; choose another name%s",
                      name, name == s->stats ? " to follow --stats" : "");
    return true;
}

int check_outputs(const arguments *a, char *const *outputs, uint32_t count, error_text *error)
{
    const settings *s = &a->settings;
    const char *const extras[] = {s->record, s->screenshot, s->stats};
    const char *curves[1 + COUNT(s->calibrations)] = {s->trace};
    for (size_t i = 0; i < COUNT(s->calibrations); i++)
        curves[1 + i] = s->calibrations[i].file;
    claim *claims = calloc(a->file_count + count + COUNT(extras) + COUNT(curves), sizeof *claims);
    if (!claims)
        return NO_MEMORY(error) ? EXIT_DONE : EXIT_FAILED;
    size_t claimed = 0;
    for (uint32_t i = 0; i < a->file_count + count; i++)
        claims[claimed++] = i < count ? claim_on(outputs[i], true) : claim_on(a->files[i - count], false);
    for (size_t i = 0; i < COUNT(extras); i++)
        if (extras[i])
            claims[claimed++] = claim_on(extras[i], true);
    for (size_t i = 0; i < COUNT(curves); i++)
        if (curves[i])
            claims[claimed++] = claim_on(curves[i], false);

    int status = find_collision(claims, claimed, error);
    for (size_t i = 0; i < claimed && !status; i++)
        if (claims[i].written && claims[i].name != s->record && !check_replacement(s, claims[i].name, error))
            status = EXIT_USAGE;
    for (size_t i = 0; i < COUNT(extras) && !status; i++)
        if (extras[i] && !(extras[i] == s->record ? can_record : is_writable)(extras[i], error))
            status = EXIT_FAILED;
    while (claimed > 0)
        free(claims[--claimed].identity);
    free(claims);
    return status;
}
