#include "claims.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "take.h"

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

static int find_collision(claim *claims, size_t count, problem *p)
{
    for (size_t i = 0; i < count; i++)
        if (!claims[i].identity)
            return NO_MEMORY(p) ? EXIT_DONE : EXIT_FAILED;
    qsort(claims, count, sizeof *claims, compare);
    for (size_t i = 1; i < count; i++) {
        if (!claims[i].written || strcmp(claims[i - 1].identity, claims[i].identity) != 0)
            continue;
        if (claims[i - 1].written)
            describe(p,
                     "two outputs would both be %s; give them different names, with {} and {dir} for several "
                     "inputs",
                     claims[i].name);
        else
            describe(p, "%s is both an input and an output; choose another name for the output",
                     claims[i].name);
        return EXIT_USAGE;
    }
    return EXIT_DONE;
}

int check_outputs(const arguments *a, char *const *outputs, uint32_t count, problem *p)
{
    const settings *s = &a->settings;
    const char *const extras[] = {s->record, s->screenshot, s->stats};
    claim *claims = calloc(a->file_count + count + COUNT(extras), sizeof *claims);
    if (!claims)
        return NO_MEMORY(p) ? EXIT_DONE : EXIT_FAILED;
    size_t claimed = 0;
    for (uint32_t i = 0; i < a->file_count + count; i++)
        claims[claimed++] = i < count ? claim_on(outputs[i], true) : claim_on(a->files[i - count], false);
    for (size_t i = 0; i < COUNT(extras); i++)
        if (extras[i])
            claims[claimed++] = claim_on(extras[i], true);

    int status = find_collision(claims, claimed, p);
    for (size_t i = 0; i < COUNT(extras) && !status; i++)
        if (extras[i] && !(extras[i] == s->record ? can_record : is_writable)(extras[i], p))
            status = EXIT_FAILED;
    while (claimed > 0)
        free(claims[--claimed].identity);
    free(claims);
    return status;
}
