/* A progress bar on stderr, if that is a terminal and the work takes a while. Safe from any thread. */
#ifndef WF_COMMANDS_PROGRESS_H
#define WF_COMMANDS_PROGRESS_H

#include <stdint.h>

void progress_begin(uint32_t inputs);

/* A further `share` of one input is done, which brings that input to `seconds` of audio. */
void progress_add(double share, double seconds);

/* Clears its line, until there is more progress. */
void progress_end(void);

#endif
