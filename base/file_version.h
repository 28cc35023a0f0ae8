/* Tells a file that has only grown, as a recording does, from one that has been written anew. */
#ifndef WF_BASE_FILE_VERSION_H
#define WF_BASE_FILE_VERSION_H

#include <stdbool.h>
#include <stdint.h>

/* Every field is zero unless the file is a regular one. */
typedef struct {
    int64_t inode, bytes, changed_ns;
    uint64_t fingerprint; /* This is a hash of some places spread over the file, after its header. */
} file_version;

file_version file_version_of(int fd);

/* Returns whether the file still holds the contents that it had in that version. */
bool file_version_holds(const file_version *version, int fd);

#endif
