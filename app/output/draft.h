/* An output that appears whole or not at all: it is written beside its place and renamed at the end. */
#ifndef WF_APP_DRAFT_H
#define WF_APP_DRAFT_H

#include <stdio.h>

#include "paths.h"

typedef struct {
    FILE *file;
    const char *name;
    path target;
    bool is_unnamed;
    path temporary; /* It is empty for an unnamed draft, and for a pipe or device, which is written directly.
                     */
} draft;

/* Refuses at once if `least_bytes` will not fit on the disk. */
bool draft_open(draft *d, const char *name, double least_bytes, problem *p);

bool draft_write(draft *d, const void *bytes, size_t count, problem *p);

/* Puts the file in its place if `ok`, else removes it. Returns whether it is in place. Accepts a zeroed
 * draft. */
bool draft_close(draft *d, bool ok, problem *p);

#endif
