/* Focuses on a range of a store. It looks at all of a short range, and at excerpts from all over a long one.
 * If a long one can only be read in order, it looks at the start. */
#ifndef WF_ANALYSIS_FOCUS_TASK_H
#define WF_ANALYSIS_FOCUS_TASK_H

#include "focus.h"
#include "task_type.h"

typedef struct {
    bool is_found;
    focus found;
} focus_result;

/* It takes a focus_request, which cannot be adjusted. */
extern const task_type focus_task;

#endif
