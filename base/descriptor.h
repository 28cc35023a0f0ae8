/* Unbuffered access to open files and pipes. Child processes inherit none of these descriptors. A function
 * that fails returns a negative number or false, and leaves the reason in errno. */
#ifndef WF_BASE_DESCRIPTOR_H
#define WF_BASE_DESCRIPTOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int descriptor_open_to_read(const char *name);

/* Returns a copy of standard input, which the caller closes like any other descriptor. */
int descriptor_open_stdin(void);
bool stdin_is_terminal(void);

/* Creates a file for reading and writing. It fails if the name is taken. */
int descriptor_create(const char *name);

/* Reads up to `size` bytes as soon as there are any, and returns how many. It returns zero at the end of the
 * input, and fails with EAGAIN if nothing arrives in time or if a signal ends the wait. */
int64_t descriptor_read(int fd, void *bytes, size_t size, double timeout_s);

/* Reads up to `size` bytes from this offset of a file, and leaves the descriptor's position as it is. */
int64_t descriptor_read_at(int fd, void *bytes, size_t size, int64_t offset);

/* Moves the descriptor's position to this offset from the start of the file. */
bool descriptor_seek(int fd, int64_t offset);

/* A failure means that some of what was written has not been stored. */
bool descriptor_close(int fd);

#endif
