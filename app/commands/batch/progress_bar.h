/* A progress bar on stderr, if that is a terminal and the work takes a while. Any thread may call these
 * functions. */
#ifndef WF_COMMANDS_PROGRESS_BAR_H
#define WF_COMMANDS_PROGRESS_BAR_H

#include <stdint.h>

void progress_bar_begin(uint32_t input_count);

/* A further `share` of one input is done, which brings that input to `seconds` of audio. */
void progress_bar_add(double share, double seconds);

/* Clears the bar's line, until there is more progress. */
void progress_bar_clear(void);

#endif
