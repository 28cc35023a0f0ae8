#include "descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

int descriptor_open_to_read(const char *name)
{
    return open(name, O_RDONLY | O_CLOEXEC);
}

int descriptor_open_stdin(void)
{
    return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0);
}

bool stdin_is_terminal(void)
{
    return isatty(STDIN_FILENO);
}

int descriptor_create(const char *name)
{
    return open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

int64_t descriptor_read(int fd, void *bytes, size_t size, double timeout_s)
{
    struct pollfd request = {.fd = fd, .events = POLLIN};
    if (poll(&request, 1, (int)(1000 * timeout_s)) <= 0) {
        errno = EAGAIN;
        return -1;
    }
    const int64_t count = read(fd, bytes, size);
    if (count < 0 && errno == EINTR)
        errno = EAGAIN;
    return count;
}

int64_t descriptor_read_at(int fd, void *bytes, size_t size, int64_t offset)
{
    return pread(fd, bytes, size, offset);
}

bool descriptor_seek(int fd, int64_t offset)
{
    return lseek(fd, offset, SEEK_SET) == offset;
}

bool descriptor_close(int fd)
{
    return close(fd) == 0;
}
