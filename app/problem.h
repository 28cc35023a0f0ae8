/* What went wrong, as one line: the cause, then the remedy. */
#ifndef WF_APP_PROBLEM_H
#define WF_APP_PROBLEM_H

#include <stdbool.h>

#include "common.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

typedef struct {
    char text[1024]; /* empty if nothing did */
} problem;

void describe(problem *p, const char *format, ...) PRINTF_LIKE(2, 3);

/* Describes a problem and is false. */
#define FAILED(p, ...) (describe(p, __VA_ARGS__), false)
#define NO_MEMORY(p) FAILED(p, "out of memory; close other programs or ask for less")

/* ALSA, JACK, PortAudio and the MP3 decoder print pages that mean nothing to a user. This sends whatever is
 * written to the `stderr` stream nowhere, unless WAVEFALL_DEBUG is set. Our own messages go to its
 * descriptor. */
void silence_libraries(void);

/* Prints a line on stderr. Control characters, as from a file's name, become question marks. */
void complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* False if a job would need more memory than the machine has. */
bool fits_in_memory(double bytes, problem *p);

#endif
