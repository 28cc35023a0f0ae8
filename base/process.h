/* Runs other processes, and looks after this one's standard streams. */
#ifndef WF_BASE_PROCESS_H
#define WF_BASE_PROCESS_H

#include <stddef.h>
#include <stdio.h>

/* process_read_output runs the present program again if it is given this name. */
#define PROCESS_SELF "/proc/self/exe"

/* Runs a program and stores up to `size` bytes of its standard output. It returns how many it stored, or
 * zero if the program cannot start, fails, or stays silent for `timeout_s`. `arguments` begins with the
 * program's name and ends with NULL. */
size_t process_read_output(const char *program, char *const arguments[], void *output, size_t size,
                           double timeout_s);

/* Prepares a process that process_read_output started. The process ends when its parent does, and only what
 * it writes to the returned stream reaches the parent. Returns NULL on failure. */
FILE *process_begin_reply(void);

/* Fills the place of any standard stream that the program was started without. Otherwise the next file to be
 * opened, which may be a recording, would take that place and receive messages. Reading a missing stdin and
 * writing a missing stdout or stderr still fail. */
void process_reserve_standard_streams(void);

#endif
