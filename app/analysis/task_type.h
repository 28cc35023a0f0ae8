/* A task is one analysis of a range of a store. This is what an analysis implements. task.h is how the window
 * and the batch commands use one.
 *
 * A task has three kinds of data, each a struct of its own. Its owner writes the request, which says what is
 * wanted. The state is private to the thread that runs the task. The result goes back to the owner. */
#ifndef WF_ANALYSIS_TASK_TYPE_H
#define WF_ANALYSIS_TASK_TYPE_H

#include <wavefall/engine.h>

#include "store_reader.h"

/* What came of a pass over a task. */
enum {
    PROGRESS_CHANGED = 1,  /* There is something new to report. */
    PROGRESS_BUSY = 2,     /* There is more to do, without waiting for the next display refresh. */
    PROGRESS_DEFERRED = 4, /* There is something new, which will be reported a little later. */
};
typedef uint32_t progress;

typedef struct {
    double done;      /* This is the share of the work that is final, from 0 to 1. */
    bool is_thinned;  /* Audio comes faster than it can be analysed, so some FFT frames are left out. */
    error_text error; /* A task with an error is not advanced again. */
} task_status;

typedef struct {
    wf_engine *engine;
    store_reader *reader;
    audio_range range;
    audio_range whole; /* The range is a part of this one, or else the same. */
    bool is_shown;     /* Otherwise nobody wants results, and only work that accumulates has to go on. */
    double deadline;   /* This is a time of seconds_now, or infinity in a batch command. */
    task_status status;
} task_context;

typedef struct {
    size_t request_size, state_size, result_size;

    /* Returns how many frames it has to see at once. The reader is made that large. */
    int64_t (*reader_frames)(const void *request, const store_info *store);

    /* Prepares a zeroed state. A task warms up on audio before its range where it needs to. A failure goes
     * into the status. It may be NULL. */
    void (*create)(void *state, const void *request, task_context *context);

    /* Does some work, and goes on until it has caught up with the audio or the deadline passes. The request
     * may have been adjusted since the last call. */
    progress (*advance)(void *state, const void *request, task_context *context);

    /* Takes in what the part before its own has found. It is NULL if the results of two parts simply follow
     * each other, or if the task is not one that is split. */
    void (*merge)(void *state, const void *earlier_state, task_context *context);

    /* Fills in the result, which is zeroed at first and later holds what its owner has left there. */
    void (*result)(void *state, const void *request, task_context *context, void *result);

    /* These two may be NULL. The first is called whether `create` failed or not. */
    void (*destroy)(void *state);
    void (*free_result)(void *result);
} task_type;

static inline const store_info *task_store(const task_context *context)
{
    return &context->reader->store->info;
}

/* Records the library's error in the status, unless there was none. Returns whether the call succeeded. */
bool task_check(task_context *context, wf_status status);

/* Records the reader's error in the status, if it has one. Returns whether the task is still sound. */
bool task_check_reader(task_context *context);

#endif
