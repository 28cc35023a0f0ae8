/* An audio writer writes one file of a recording. The file is readable at every moment, so that a crash loses
 * under a second. */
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

/* Returns whether a recording could start under this name. It must end in .wav or .flac, and must not exist
 * yet. */
bool can_record(const char *name, error_text *error);

/* It never overwrites a file. `began` is the first frame's time in seconds since 1970. */
bool audio_writer_open(audio_writer *writer, const char *name, uint32_t rate, uint32_t channels, double began,
                       error_text *error);

/* A gap is written as silence. Writing fails shortly before the disk is full. */
bool audio_writer_write(audio_writer *writer, chunk c, error_text *error);

/* It accepts a writer that is zeroed or already closed. */
bool audio_writer_close(audio_writer *writer, error_text *error);

#endif
