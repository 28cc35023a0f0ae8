/* One pass over one input, in bounded memory. The audio goes through a short store, and tasks analyse it as
 * it goes by.
 *
 * A command opens the pass, starts tasks in its list, and advances it until it has ended. */
#ifndef WF_COMMANDS_PASS_H
#define WF_COMMANDS_PASS_H

#include "derive.h"
#include "input_feed.h"
#include "output/recorder.h"
#include "painter.h"
#include "task.h"

/* What a thread keeps from one input to the next. */
typedef struct {
    wf_engine *engine;
    bool may_start_gpu;
    painter painter;
    atomic_bool is_on_stream; /* Its input cannot be read again. */
} batch_worker;

/* A pass is closed if all but its first three fields are zero. */
typedef struct {
    const settings *settings;
    batch_worker *worker;
    input_spec input;

    input_format format;
    store_info store; /* This is kept up to date as the pass advances. */
    task_list tasks;
    bool gains_from_gpu; /* The command sets this if a GPU would speed its tasks up. */
    bool has_ended;

    input_feed feed;
    store_list stores;
    recorder *recorder;
    bool is_open, has_recorded, is_lost;
    int64_t stride; /* One advance brings at most this many frames. */
    double began_s, busy_s, progress;
    error_text warning;
    error_text failure; /* A device or a recording has failed. What came before is still written. */
} batch_pass;

/* Waits for the input to open, and checks that it has the channel and the frequencies that are asked for.
 * Whatever happens, pass_close must follow. */
bool pass_open(batch_pass *pass, error_text *error);

/* Returns the range for a task that takes all that was asked for. */
audio_range pass_range(const batch_pass *pass);

/* Waits for more audio or for the end, and then runs the tasks. It sizes the store for the tasks that have
 * been started, and the first call starts any recording. */
bool pass_advance(batch_pass *pass, error_text *error);

/* Runs the tasks again on the audio that there is, after some have been started or adjusted. */
bool pass_run_tasks(batch_pass *pass, error_text *error);

/* Makes the tasks' results available to task_result. */
bool pass_collect(batch_pass *pass, error_text *error);

/* Advances to the end and collects the results. The audio and the tasks' working memory are released. */
bool pass_finish(batch_pass *pass, error_text *error);

/* Frees the tasks too. The format, the totals and the messages stay. */
void pass_close(batch_pass *pass);

#endif
