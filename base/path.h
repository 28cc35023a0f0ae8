/* Builds and checks the names of files. */
#ifndef WF_BASE_PATH_H
#define WF_BASE_PATH_H

#include <limits.h>
#include <stddef.h>

#include "error_text.h"

typedef struct {
    char text[PATH_MAX];
} path;

/* The result is empty if it would be too long, because a shortened name could be another file's. */
path path_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* Reads a name as people type or paste it: perhaps in quotes, or starting with ~/. */
path path_from_typed(const char *typed);

/* Both results point into `name`. The extension includes its dot, and is empty if there is none. */
const char *base_name(const char *name);
const char *extension(const char *name);

/* The comparison ignores letter case. */
bool has_extension(const char *name, const char *wanted);

/* Returns whether the name is one such as /dev/stdout. It may lead to a file that the program must not
 * replace. */
bool is_standard_stream(const char *name);

path folder_of(const char *name);

/* The result is the same for every way to name one file, whether the file exists yet or not. */
path canonical(const char *name);

/* Returns whether a file could be made or replaced under this name. */
bool is_writable(const char *name, error_text *error);

/* Returns an unused name in that folder, which holds the date and time. */
path dated_name(const char *folder, const char *suffix);

/* Returns the folder that holds the user's settings for all programs. It is empty if the user has none. */
path config_folder(void);

/* Makes a folder and those above it. */
bool make_folders(const char *name, error_text *error);

/* Returns the free space on the file system of an open file, or infinity if that is unknown. */
double free_bytes(int fd);

/* Describes a failure to write `name`, from errno, and returns false. */
bool write_failed(const char *name, error_text *error);

#endif
