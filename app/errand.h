/* A piece of work with the disk, done on a thread of its own so that the window does not wait for it. */
#ifndef WF_APP_ERRAND_H
#define WF_APP_ERRAND_H

#include <pthread.h>
#include <stdatomic.h>

#include "problem.h"

/* Leaves a message either way, if there is one to give. */
typedef bool errand_task(void *context, problem *message);

/* All zeros is an idle one. */
typedef struct {
    bool started, threaded;
    atomic_bool done;
    pthread_t thread;
    errand_task *task;
    void *context;
    bool succeeded;
    problem message;
} errand;

/* For an idle one. It frees the context when it is done. */
void errand_start(errand *e, errand_task *task, void *context);

/* True once for each start, when that is over; it is then idle again. */
bool errand_collect(errand *e, bool wait);

#endif
