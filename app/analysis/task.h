/* Running tasks. An owner, such as a pane, opens tasks in a list and says what it wants of them. A runner
 * advances them and publishes their results. In the window these are two threads, and in a batch command they
 * are one.
 *
 * Requests are state and not commands, so neither side waits for the other, and stale work ends when
 * something else is asked for. */
#ifndef WF_ANALYSIS_TASK_H
#define WF_ANALYSIS_TASK_H

#include "store_list.h"
#include "task_type.h"

typedef struct task task;

typedef struct {
    mutex lock;
    task *first;
    bool has_new_requests; /* The owner sets this, and clears it when it has woken the runner. */
} task_list;

void task_list_init(task_list *list);
/* Frees every task. Nothing may be running them. */
void task_list_destroy(task_list *list);

/* These are for the owner. */

/* The task is idle and shown. It is NULL without memory. */
task *task_open(task_list *list, const task_type *type);
/* It accepts NULL. */
void task_close(task *t);

/* Starts afresh. The request is copied. */
void task_start(task *t, audio_range range, const void *request);
/* Starts on one part of a longer range. The part reads the same as it would within the whole. */
void task_start_part(task *t, audio_range part, audio_range whole, const void *request);
/* Changes the request and keeps the work that is done. Each type says which fields may change so. */
void task_adjust(task *t, const void *request);
void task_stop(task *t);
void task_set_shown(task *t, bool is_shown);

/* Returns what was last asked for. The range is zeroed while the task is idle. */
const void *task_request(const task *t);
audio_range task_range(const task *t);

/* Takes in what the runner has published. The runner must not publish again until the results are read. */
void task_list_collect(task_list *list);
/* Returns a result that has come since the task last started, or NULL if none came with the last collection.
 * The owner may swap its contents. */
void *task_result(task *t);
/* Whether the last result was made for the request as it now is. */
bool task_is_answered(const task *t);

/* Whether that result covers all the audio that there was. */
bool task_is_caught_up(const task *t);

typedef struct {
    task_status status; /* It has the least progress, and any error or thinning. */
    bool is_settled;    /* Every result is final for the audio that there is. */
} task_summary;

/* Sums up the tasks that are running and shown. */
task_summary task_list_summary(task_list *list);

/* These are for the runner. */

/* Returns the most frames that any task has to see at once. */
int64_t task_list_reader_frames(task_list *list, const store_info *store);

/* Follows the requests, and shares the time until the deadline among the tasks. */
progress task_list_advance(task_list *list, wf_engine *engine, const store_list *stores, double deadline);
/* Fails with the error of any task that has one. */
bool task_list_check(task_list *list, error_text *error);
void task_list_publish(task_list *list);
/* Lets go of the engine and the stores. Results stay. */
void task_list_stop(task_list *list);

/* Adds the findings of the part that ends where this one begins. Both have caught up with their ranges. The
 * task's next result is of the two together, once it has advanced. */
void task_merge(task *t, const task *earlier);

#endif
