/* Writes the levels of a spectrogram as numbers, in one of several file formats. */
#ifndef WF_IO_TABLE_H
#define WF_IO_TABLE_H

#include <stdint.h>

#include "atomic_file.h"

typedef struct {
    atomic_file atomic_file;
    uint32_t lanes;
    const char *lane_name; /* This names a single lane. If it is NULL, the lanes are numbered. */
    uint32_t stride;       /* This many levels lie between the start of one lane and that of the next. */
    uint32_t first_bin, bins;
    double bin_hz;
    double first_s, frame_s; /* These are the time of the first FFT frame, and the step to the next. */
    int64_t frames;          /* This many FFT frames have been written. */
} table;

typedef struct {
    const char *extension;
    double least_bytes; /* Each level takes at least this many bytes. */
    bool (*begin)(table *t, error_text *error);
    bool (*write)(table *t, const float *levels_db, size_t fft_frames, error_text *error);
    bool (*end)(table *t, error_text *error); /* It may be NULL. */
} table_format;

extern const table_format npy_format, csv_format;

/* Returns the format that goes with a file's extension, or NULL. */
const table_format *table_format_for(const char *name);

#endif
