/* Lists the frequencies that ring in a range. It goes on while it is not shown. */
#ifndef WF_ANALYSIS_RINGING_TASK_H
#define WF_ANALYSIS_RINGING_TASK_H

#include <wavefall/stft.h>

#include "ring_tracker.h"
#include "task_type.h"

/* The request is a wf_mix, of whose channels the loudest counts at each frequency. The result is a
 * ringing_list. */
extern const task_type ringing_task;

#endif
