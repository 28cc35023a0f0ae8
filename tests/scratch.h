/* Files that tests and benchmarks make for themselves. */
#ifndef WF_TESTS_SCRATCH_H
#define WF_TESTS_SCRATCH_H

#include <stdint.h>

#include "path.h"

/* These are cmocka fixtures for a folder to work in, which goes with all its files. */
int enter_scratch(void **state);
int leave_scratch(void **state);

/* Writes a float WAV that loops these frames up to a length. */
void write_wav(const char *name, uint32_t rate, uint32_t channels, const float *samples, int64_t frames,
               int64_t length);

/* Returns the last name that matches, in the order of the alphabet. It is empty if none does. */
path last_file(const char *pattern);

#endif
