#include "bytes.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common.h"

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
    while (r->end - r->next < count && !*r->stopping && !r->error) {
        memmove(r->held, bytes_held(r), r->end - r->next);
        r->end -= r->next;
        r->next = 0;
        if (poll(&(struct pollfd){.fd = r->fd, .events = POLLIN}, 1, 50) <= 0)
            continue;
        const ssize_t got = read(r->fd, r->held + r->end, BYTES_HELD - r->end);
        if (got == 0)
            break;
        if (got > 0)
            r->end += (size_t)got;
        else if (errno != EINTR && errno != EAGAIN)
            r->error = errno;
    }
    return r->end - r->next;
}

bool bytes_skip(byte_reader *r, uint64_t count)
{
    for (size_t held; count > 0 && (held = bytes_await(r, 1)) > 0;) {
        const size_t step = MIN(held, count);
        r->next += step;
        r->position += (int64_t)step;
        count -= step;
    }
    return count == 0;
}
