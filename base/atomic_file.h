/* An atomic file appears whole or not at all. It is written as a temporary file in the same folder, and
 * renamed at the end. A pipe or a device is written directly. */
#ifndef WF_BASE_ATOMIC_FILE_H
#define WF_BASE_ATOMIC_FILE_H

#include <stdio.h>

#include "path.h"

typedef struct {
    FILE *file;
    const char *name;
    path target;     /* This is the name with its symbolic links resolved. */
    bool is_unnamed; /* The temporary file was made without a name. */
    path temporary;  /* This is empty if the temporary file has no name, or if there is none. */
} atomic_file;

/* The name must outlive the atomic file. Opening fails if `least_bytes` will not fit on the disk. */
bool atomic_file_open(atomic_file *output, const char *name, double least_bytes, error_text *error);

bool atomic_file_write(atomic_file *output, const void *bytes, size_t count, error_text *error);

/* Renames the file to its name if `ok`, and otherwise removes it. Returns whether it now has that name. It
 * accepts an atomic file that is zeroed or already closed. */
bool atomic_file_close(atomic_file *output, bool ok, error_text *error);

#endif
