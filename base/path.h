/* File names. */
#ifndef WF_BASE_PATH_H
#define WF_BASE_PATH_H

#include <limits.h>
#include <stddef.h>

#include "error_text.h"

typedef struct {
    char text[PATH_MAX];
} path;

/* Empty if it is too long, so that no other file is named by what is left of it. */
path path_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* Both point into `name`. The extension includes its dot, and is the end of the string if there is none. */
const char *base_name(const char *name);
const char *extension(const char *name);

/* In any letter case. */
bool has_extension(const char *name, const char *wanted);

/* Whether it names a stream that the program was given, which may lead to a file that is not ours to replace.
 */
bool is_standard_stream(const char *name);

path folder_of(const char *name);

/* The same for every way to name one file, whether it exists yet or not. */
path canonical(const char *name);

/* Whether a file could be made or replaced under this name. */
bool is_writable(const char *name, error_text *error);

/* A name in that folder that holds the date and time, and that no file has. */
path dated_name(const char *folder, const char *suffix);

/* Returns the folder that holds the user's settings for all programs. It is empty if the user has none. */
path config_folder(void);

/* Makes a folder and those above it. */
bool make_folders(const char *name, error_text *error);

/* On the file system of an open file; infinite where that is unknown. */
double free_bytes(int fd);

/* Describes a failure to write `name`, from errno, and is false. */
bool write_failed(const char *name, error_text *error);

#endif
