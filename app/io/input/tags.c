#include "tags.h"

#include <string.h>

enum { ID3V1_BYTES = 128, ID3V2_HEADER = 10, APE_HEADER = 32, APE_SIZE_AT = 12 };

static uint64_t length_of_one(const uint8_t *bytes, size_t count)
{
    uint64_t size = 0;
    if (count >= ID3V2_HEADER && memcmp(bytes, "ID3", 3) == 0) {
        for (size_t i = ID3V2_HEADER - 4; i < ID3V2_HEADER; i++)
            size = size << 7 | (bytes[i] & 0x7f);
        return ID3V2_HEADER + size;
    }
    if (count >= APE_SIZE_AT + 4 && memcmp(bytes, "APETAGEX", 8) == 0) {
        for (size_t i = 0; i < 4; i++)
            size |= (uint64_t)bytes[APE_SIZE_AT + i] << 8 * i;
        return APE_HEADER + size;
    }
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
