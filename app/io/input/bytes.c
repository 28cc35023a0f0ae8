#include "bytes.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

#include "common.h"
#include "descriptor.h"

#define STOP_CHECK_PERIOD_S 0.05

void bytes_begin(byte_reader *r, int fd, const atomic_bool *stopping)
{
    r->fd = fd;
    r->stopping = stopping;
    r->error = 0;
    r->position = 0;
    r->next = r->end = 0;
}

size_t bytes_await(byte_reader *r, size_t count)
{
    assert(count <= BYTES_HELD);
    while (r->end - r->next < count && !*r->stopping && !r->error) {
        memmove(r->held, bytes_held(r), r->end - r->next);
        r->end -= r->next;
        r->next = 0;
        const int64_t got =
            descriptor_read(r->fd, r->held + r->end, BYTES_HELD - r->end, STOP_CHECK_PERIOD_S);
        if (got == 0)
            break;
        if (got > 0)
            r->end += (size_t)got;
        else if (errno != EAGAIN)
            r->error = errno;
    }
    return r->end - r->next;
}

bool bytes_skip(byte_reader *r, uint64_t count)
{
    while (count > 0) {
        const size_t held = bytes_await(r, 1);
        if (held == 0)
            return false;
        const size_t step = MIN(held, count);
        r->next += step;
        r->position += (int64_t)step;
        count -= step;
    }
    return true;
}

uint64_t big_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}

uint64_t little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    for (size_t i = size; i > 0; i--)
        value = value << 8 | bytes[i - 1];
    return value;
}
