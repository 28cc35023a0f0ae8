/* Tells a file that has only grown, as a recording does, from one that has been written anew. */
#ifndef WF_BASE_FILE_VERSION_H
#define WF_BASE_FILE_VERSION_H

#include <stdbool.h>
#include <stdint.h>

/* It has no bytes unless it is of a regular file. */
typedef struct {
    int64_t inode, bytes, changed_ns;
    uint64_t fingerprint; /* This is of some places spread over those bytes, apart from the header. */
} file_version;

file_version file_version_of(int fd);

/* Whether the file still holds what it did. */
bool file_version_holds(const file_version *version, int fd);

#endif
