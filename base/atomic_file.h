/* An output that appears whole or not at all: it is written beside its place and renamed at the end. */
#ifndef WF_BASE_ATOMIC_FILE_H
#define WF_BASE_ATOMIC_FILE_H

#include <stdio.h>

#include "path.h"

typedef struct {
    FILE *file;
    const char *name;
    path target;
    bool is_unnamed;
    path temporary; /* It is empty for an unnamed draft, and for a pipe or device, which is written directly.
                     */
} atomic_file;

/* Refuses at once if `least_bytes` will not fit on the disk. */
bool atomic_file_open(atomic_file *d, const char *name, double least_bytes, error_text *error);

bool atomic_file_write(atomic_file *d, const void *bytes, size_t count, error_text *error);

/* Puts the file in its place if `ok`, else removes it. Returns whether it is in place. Accepts a zeroed
 * draft. */
bool atomic_file_close(atomic_file *d, bool ok, error_text *error);

#endif
