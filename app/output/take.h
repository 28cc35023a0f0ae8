/* One file of a recording. It is readable at every moment, so that a crash loses under a second. */
#ifndef WF_APP_TAKE_H
#define WF_APP_TAKE_H

#include <sndfile.h>

#include "paths.h"
#include "ring.h"

typedef struct {
    path name;
    int fd;
    SNDFILE *sound;
    uint32_t channels;
    int64_t frames;
    double free_bytes;
} take;

/* Whether a recording could start under this name: .wav or .flac, and not there yet. */
bool can_record(const char *name, problem *p);

/* Never overwrites. `began` is the first frame's time in seconds since 1970. */
bool take_open(take *t, const char *name, uint32_t rate, uint32_t channels, double began, problem *p);

/* A gap is written as silence. Fails while the disk still has some room. */
bool take_write(take *t, chunk c, problem *p);

/* Accepts a take that is zeroed or closed. */
bool take_close(take *t, problem *p);

#endif
