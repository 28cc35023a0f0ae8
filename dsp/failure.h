#ifndef WF_FAILURE_H
#define WF_FAILURE_H

#include <wavefall/status.h>

#include "common.h"

/* Sets the text that wf_last_error gives on this thread. */
void wf_set_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* These set that text, and give the status to return. */
#define FAIL(status, ...) (wf_set_error(__VA_ARGS__), (wf_status)(status))
#define OUT_OF_MEMORY() FAIL(WF_NO_MEMORY, "out of memory")

#endif
