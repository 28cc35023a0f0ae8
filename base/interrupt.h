/* Lets the program finish its outputs when the user interrupts it. */
#ifndef WF_BASE_INTERRUPT_H
#define WF_BASE_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP only set a flag, so that outputs can be completed. */
void catch_interrupts(void);

/* From now on, a write to a pipe or socket whose reader has gone fails, instead of ending the process. */
void survive_broken_pipes(void);

/* Returns whether one of those signals has arrived. Any thread may call this. */
bool interrupted(void);

/* Work that goes on after an interrupt calls this repeatedly, from any thread. After a second it tells the
 * user to interrupt again to abandon the work, and from then on it returns whether they have. */
bool interrupted_again(void);

#endif
