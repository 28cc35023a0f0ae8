#include "tags.h"

#include <string.h>

#include "bytes.h"
#include "descriptor.h"

enum { ID3V1_BYTES = 128, ID3V2_HEADER = 10, APE_HEADER = 32, APE_SIZE_AT = 12 };

static uint64_t length_of_one(const uint8_t *bytes, size_t count)
{
    uint64_t size = 0;
    if (count >= ID3V2_HEADER && memcmp(bytes, "ID3", 3) == 0) {
        for (size_t i = ID3V2_HEADER - 4; i < ID3V2_HEADER; i++)
            size = size << 7 | (bytes[i] & 0x7f);
        return ID3V2_HEADER + size;
    }
    if (count >= APE_SIZE_AT + 4 && memcmp(bytes, "APETAGEX", 8) == 0)
        return APE_HEADER + little_endian(bytes + APE_SIZE_AT, 4);
    if (count >= 3 && memcmp(bytes, "TAG", 3) == 0)
        return ID3V1_BYTES;
    return 0;
}

uint64_t tag_length(const uint8_t *bytes, size_t count)
{
    uint64_t total = 0;
    for (uint64_t length = 1; length > 0 && total < count; total += length)
        length = length_of_one(bytes + total, count - total);
    return total;
}

size_t padding_length(const uint8_t *bytes, size_t count)
{
    size_t length = 0;
    while (length < count && bytes[length] == 0)
        length++;
    return length;
}

int64_t skip_tags(int fd, int64_t offset)
{
    for (int64_t length = 1; length > 0; offset += length) {
        uint8_t bytes[APE_HEADER];
        const int64_t got = descriptor_read_at(fd, bytes, sizeof bytes, offset);
        length = got > 0 ? (int64_t)length_of_one(bytes, (size_t)got) : 0;
    }
    return offset;
}

int64_t skip_padding(int fd, int64_t offset)
{
    for (int64_t length = 1; length > 0; offset += length) {
        uint8_t bytes[1 << 14];
        const int64_t got = descriptor_read_at(fd, bytes, sizeof bytes, offset);
        length = got > 0 ? (int64_t)padding_length(bytes, (size_t)got) : 0;
    }
    return offset;
}

int64_t skip_padding_and_tags(int fd, int64_t offset)
{
    for (int64_t before = -1; offset > before;) {
        before = offset;
        offset = skip_tags(fd, skip_padding(fd, offset));
    }
    return offset;
}
