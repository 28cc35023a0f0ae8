#include "file_version.h"

#include <sys/stat.h>
#include <unistd.h>

#include "common.h"

/* The fingerprint leaves out the header, which a recorder writes again as the file grows. */
enum { HEADER_BYTES = 8192, PLACES = 32, PLACE_WORDS = 512 };

static uint64_t fingerprint_of(int fd, int64_t file_bytes)
{
    const uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
    uint64_t hash = 0;
    const int64_t place_bytes = MIN(file_bytes - HEADER_BYTES, (int64_t)(PLACE_WORDS * sizeof hash));
    for (int64_t place = 0; place_bytes > 0 && place < PLACES; place++) {
        uint64_t words[PLACE_WORDS] = {0};
        const int64_t offset =
            HEADER_BYTES + (file_bytes - HEADER_BYTES - place_bytes) * place / (PLACES - 1);
        hash += (uint64_t)pread(fd, words, (size_t)place_bytes, offset);
        for (size_t i = 0; i < PLACE_WORDS; i++)
            hash = (hash ^ hash >> 32 ^ words[i]) * odd_multiplier;
    }
    return hash;
}

static file_version without_fingerprint(int fd)
{
    struct stat file;
    if (fstat(fd, &file) != 0 || !S_ISREG(file.st_mode))
        return (file_version){0};
    return (file_version){.inode = (int64_t)file.st_ino,
                          .bytes = file.st_size,
                          .changed_ns = file.st_mtim.tv_sec * INT64_C(1000000000) + file.st_mtim.tv_nsec};
}

file_version file_version_of(int fd)
{
    file_version version = without_fingerprint(fd);
    version.fingerprint = fingerprint_of(fd, version.bytes);
    return version;
}

bool file_version_holds(const file_version *version, int fd)
{
    const file_version now = without_fingerprint(fd);
    if (now.inode != version->inode || now.bytes < version->bytes)
        return false;
    if (now.bytes == version->bytes)
        return now.changed_ns == version->changed_ns;
    return version->bytes > HEADER_BYTES && fingerprint_of(fd, version->bytes) == version->fingerprint;
}
