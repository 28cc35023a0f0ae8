/* One file of a recording. It is readable at every moment, so that a crash loses under a second. */
#ifndef WF_IO_AUDIO_WRITER_H
#define WF_IO_AUDIO_WRITER_H

#include <sndfile.h>

#include "path.h"
#include "ring.h"

typedef struct {
    path name;
    int fd;
    SNDFILE *sound;
    uint32_t channels;
    int64_t frames;
    double free_bytes;
} audio_writer;

/* Whether a recording could start under this name: .wav or .flac, and not there yet. */
bool can_record(const char *name, error_text *error);

/* Never overwrites. `began` is the first frame's time in seconds since 1970. */
bool audio_writer_open(audio_writer *t, const char *name, uint32_t rate, uint32_t channels, double began,
                       error_text *error);

/* A gap is written as silence. Fails while the disk still has some room. */
bool audio_writer_write(audio_writer *t, chunk c, error_text *error);

/* Accepts a take that is zeroed or closed. */
bool audio_writer_close(audio_writer *t, error_text *error);

#endif
