/* Levels as numbers, one format a row of a table. */
#ifndef WF_IO_TABLE_H
#define WF_IO_TABLE_H

#include <stdint.h>

#include "atomic_file.h"

typedef struct {
    atomic_file atomic_file;
    uint32_t lanes;
    const char *lane_name; /* of a single lane; several are numbered */
    uint32_t stride;       /* levels from one lane to the next */
    uint32_t first_bin, bins;
    double bin_hz;
    double first_s, frame_s;
    int64_t frames; /* written so far */
} table;

typedef struct {
    const char *extension;
    double least_bytes; /* for each level */
    bool (*begin)(table *t, error_text *error);
    bool (*write)(table *t, const float *levels_db, size_t frames, error_text *error);
    bool (*end)(table *t, error_text *error); /* optional */
} table_format;

extern const table_format npy_format, csv_format;

/* By a file's extension, or NULL. */
const table_format *table_format_for(const char *name);

#endif
