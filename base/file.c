#include "file.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static file_info info_from(const struct stat *status)
{
    return (file_info){.exists = true,
                       .is_regular = S_ISREG(status->st_mode),
                       .is_folder = S_ISDIR(status->st_mode),
                       .bytes = status->st_size,
                       .device = status->st_dev,
                       .inode = status->st_ino};
}

file_info file_info_of(const char *name)
{
    struct stat status;
    if (stat(name, &status) != 0)
        return (file_info){0};
    return info_from(&status);
}

file_info file_info_of_descriptor(int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return (file_info){0};
    return info_from(&status);
}

file_info file_info_of_stdin(void)
{
    return file_info_of_descriptor(STDIN_FILENO);
}

bool file_name_is_taken(const char *name)
{
    struct stat status;
    return lstat(name, &status) == 0;
}

bool file_pattern_matches(const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return false;
    globfree(&found);
    return true;
}

FILE *file_open_to_read(const char *name)
{
    return fopen(name, "rbe");
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool file_remove(const char *name)
{
    return unlink(name) == 0;
}

bool file_sync(FILE *file)
{
    if (fflush(file) != 0)
        return false;
    return fsync(fileno(file)) == 0;
}

int folder_lock(const char *folder)
{
    const int lock = open(folder, O_RDONLY | O_CLOEXEC);
    if (lock < 0)
        return lock;
    int result;
    do {
        result = flock(lock, LOCK_EX);
    } while (result != 0 && errno == EINTR);
    return lock;
}

void folder_unlock(int lock)
{
    assert(lock >= 0);
    close(lock);
}
