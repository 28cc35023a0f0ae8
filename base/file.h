/* Files and folders, reached by name. A function that fails leaves the reason in errno. */
#ifndef WF_BASE_FILE_H
#define WF_BASE_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Every field is zero for a file that cannot be found. */
typedef struct {
    bool exists, is_regular, is_folder;
    int64_t bytes;
    uint64_t device, inode; /* Two names lead to the same file if both of these agree. */
} file_info;

/* A symbolic link is followed. */
file_info file_info_of(const char *name);
file_info file_info_of_descriptor(int fd);
file_info file_info_of_stdin(void);

/* Returns whether anything has this name, even a symbolic link that leads nowhere. */
bool file_name_is_taken(const char *name);

/* Returns whether any file matches a pattern in which an asterisk stands for any text. */
bool file_pattern_matches(const char *pattern);

/* Opens a binary stream that child processes do not inherit. Returns NULL on failure. */
FILE *file_open_to_read(const char *name);

/* Any file that is already named `to` is replaced in one step. */
bool file_rename(const char *from, const char *to);
bool file_remove(const char *name);

/* Flushes the stream, and waits until its contents are on the disk. */
bool file_sync(FILE *file);

/* Waits until no other process holds the folder's lock, and returns a handle for folder_unlock. The handle is
 * negative if the folder cannot be opened. On a file system without locks it succeeds at once. */
int folder_lock(const char *folder);
void folder_unlock(int lock);

#endif
