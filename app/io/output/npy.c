/* Writes NumPy's format 1.0. The array holds float32, and its shape is (FFT frames, channels, bins). */
#include <assert.h>
#include <string.h>

#include "table.h"

/* The header always has the same length, so that it can be written again once the FFT frames are counted. */
static bool write_header(table *t, error_text *error)
{
    enum { PREFIX = 10, SIZE = 128 };
    char header[SIZE] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, SIZE - PREFIX, 0};
    const int length = snprintf(
        header + PREFIX, SIZE - PREFIX, "{'descr': '%cf4', 'fortran_order': False, 'shape': (%lld, %u, %u)}",
        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<', (long long)t->frames, t->lanes, t->bins);
    assert(length < SIZE - PREFIX);
    memset(header + PREFIX + length, ' ', (size_t)(SIZE - PREFIX - length));
    header[SIZE - 1] = '\n';
    if (fseek(t->atomic_file.file, 0, SEEK_SET) != 0)
        return write_failed(t->atomic_file.name, error);
    return atomic_file_write(&t->atomic_file, header, SIZE, error);
}

static bool write_levels(table *t, const float *levels_db, size_t fft_frames, error_text *error)
{
    if (t->bins == t->stride)
        return atomic_file_write(&t->atomic_file, levels_db,
                                 fft_frames * t->lanes * t->bins * sizeof *levels_db, error);
    for (size_t i = 0; i < fft_frames * t->lanes; i++)
        if (!atomic_file_write(&t->atomic_file, levels_db + i * t->stride + t->first_bin,
                               t->bins * sizeof *levels_db, error))
            return false;
    return true;
}

const table_format npy_format = {.extension = ".npy",
                                 .least_bytes = sizeof(float),
                                 .begin = write_header,
                                 .write = write_levels,
                                 .end = write_header};
