/* NumPy's format 1.0: float32, shaped (frames, channels, bins). */
#include <string.h>

#include "table.h"

/* Always as long, so that it can be written again once the frames are counted. */
static bool write_header(table *t, error_text *error)
{
    enum { PREFIX = 10, SIZE = 128 };
    char header[SIZE] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, SIZE - PREFIX, 0};
    const int length = snprintf(
        header + PREFIX, SIZE - PREFIX, "{'descr': '%cf4', 'fortran_order': False, 'shape': (%lld, %u, %u)}",
        __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? '>' : '<', (long long)t->frames, t->lanes, t->bins);
    memset(header + PREFIX + length, ' ', (size_t)(SIZE - PREFIX - length));
    header[SIZE - 1] = '\n';
    return (fseek(t->atomic_file.file, 0, SEEK_SET) == 0 || write_failed(t->atomic_file.name, error)) &&
           atomic_file_write(&t->atomic_file, header, SIZE, error);
}

static bool write_frames(table *t, const float *levels_db, size_t frames, error_text *error)
{
    if (t->bins == t->stride)
        return atomic_file_write(&t->atomic_file, levels_db, frames * t->lanes * t->bins * sizeof *levels_db,
                                 error);
    for (size_t i = 0; i < frames * t->lanes; i++)
        if (!atomic_file_write(&t->atomic_file, levels_db + i * t->stride + t->first_bin,
                               t->bins * sizeof *levels_db, error))
            return false;
    return true;
}

const table_format npy_format = {".npy", sizeof(float), write_header, write_frames, write_header};
