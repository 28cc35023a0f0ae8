#include "ogg_pages.h"

#include <string.h>

#include "bytes.h"
#include "common.h"
#include "descriptor.h"

enum { FLAGS_AT = 5, SERIAL_AT = 14, SEQUENCE_AT = 18, SEGMENTS_AT = 26, HEADER_BYTES = 27 };
enum { LONGEST_PAGE = 65307, START_OF_STREAM = 2, END_OF_STREAM = 4, PLACES = 16 };

typedef struct {
    bool is_found, is_first, is_last;
    uint64_t serial, sequence;
    int64_t end;
} page;

static bool is_header(const uint8_t *bytes)
{
    return memcmp(bytes, "OggS", sizeof "OggS") == 0; /* The version after the name is zero. */
}

static page page_at(int fd, int64_t offset)
{
    uint8_t header[HEADER_BYTES + UINT8_MAX] = {0};
    if (descriptor_read_at(fd, header, sizeof header, offset) < HEADER_BYTES || !is_header(header))
        return (page){0};
    int64_t end = offset + HEADER_BYTES;
    for (size_t i = 0; i < header[SEGMENTS_AT]; i++)
        end += 1 + header[HEADER_BYTES + i];
    return (page){.is_found = true,
                  .is_first = header[FLAGS_AT] & START_OF_STREAM,
                  .is_last = header[FLAGS_AT] & END_OF_STREAM,
                  .serial = little_endian(header + SERIAL_AT, 4),
                  .sequence = little_endian(header + SEQUENCE_AT, 4),
                  .end = end};
}

static page last_page_before(int fd, int64_t end)
{
    uint8_t bytes[LONGEST_PAGE];
    const int64_t count = MIN(end, LONGEST_PAGE);
    const int64_t got = descriptor_read_at(fd, bytes, (size_t)count, end - count);
    for (int64_t at = got - HEADER_BYTES; at >= 0; at--)
        if (is_header(bytes + at))
            return page_at(fd, end - count + at);
    return (page){0};
}

bool ogg_is_one_stream(int fd, int64_t file_bytes)
{
    page earlier = page_at(fd, 0);
    bool is_one_stream = earlier.is_found;
    for (int64_t place = 1; is_one_stream && place <= PLACES; place++) {
        const page found = last_page_before(fd, file_bytes * place / PLACES);
        if (!found.is_found)
            continue;
        is_one_stream = found.serial == earlier.serial && found.sequence >= earlier.sequence;
        earlier = found;
    }
    return is_one_stream;
}

int64_t ogg_skip_first_pages(int fd, int64_t offset)
{
    for (page p = page_at(fd, offset); p.is_first; p = page_at(fd, p.end))
        offset = p.end;
    return offset;
}

bool ogg_stream_is_complete(int fd, int64_t offset, int64_t end)
{
    const page first = page_at(fd, offset);
    for (page p = first; p.is_found && p.end <= end; p = page_at(fd, p.end))
        if (p.is_last && p.serial == first.serial)
            return true;
    return false;
}
