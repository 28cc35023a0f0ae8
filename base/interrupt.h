#ifndef WF_BASE_INTERRUPT_H
#define WF_BASE_INTERRUPT_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP only set a flag, so that outputs can be completed. */
void catch_interrupts(void);

/* From now on, a write to a pipe or socket whose reader has gone fails, instead of ending the process. */
void survive_broken_pipes(void);

/* Safe from any thread. */
bool interrupted(void);

/* For work that goes on after an interrupt. Once that has taken a second, this tells the user to interrupt
 * again to abandon it, and from then on returns whether they have. Safe from any thread. */
bool interrupted_again(void);

#endif
