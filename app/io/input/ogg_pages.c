#include "ogg_pages.h"

#include <string.h>

#include "common.h"
#include "descriptor.h"

enum { FLAGS_AT = 5, SERIAL_AT = 14, SEQUENCE_AT = 18, HEADER_BYTES = 27, LONGEST_PAGE = 65307 };
enum { END_OF_STREAM = 4, PLACES = 16 };

typedef struct {
    bool is_found, is_last;
    uint32_t serial, sequence;
} page;

static uint32_t little_endian(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static page last_page_before(int fd, int64_t end)
{
    uint8_t bytes[LONGEST_PAGE];
    const int64_t count = MIN(end, LONGEST_PAGE);
    const int64_t got = descriptor_read_at(fd, bytes, (size_t)count, end - count);
    for (int64_t at = got - HEADER_BYTES; at >= 0; at--) {
        const uint8_t *header = bytes + at;
        if (memcmp(header, "OggS", sizeof "OggS") == 0) /* The version after the name is zero. */
            return (page){.is_found = true,
                          .is_last = header[FLAGS_AT] & END_OF_STREAM,
                          .serial = little_endian(header + SERIAL_AT),
                          .sequence = little_endian(header + SEQUENCE_AT)};
    }
    return (page){0};
}

ogg_summary ogg_summarise(int fd, int64_t file_bytes)
{
    page earlier = last_page_before(fd, HEADER_BYTES);
    ogg_summary summary = {.is_ogg = earlier.is_found, .is_one_stream = earlier.is_found};
    for (int64_t place = 1; summary.is_ogg && place <= PLACES; place++) {
        const page found = last_page_before(fd, file_bytes * place / PLACES);
        if (!found.is_found)
            continue;
        summary.is_one_stream &= found.serial == earlier.serial && found.sequence >= earlier.sequence;
        summary.is_complete = found.is_last;
        earlier = found;
    }
    return summary;
}
