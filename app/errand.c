#include "errand.h"

#include <stdlib.h>

static void *run(void *argument)
{
    errand *e = argument;
    e->succeeded = e->context ? e->task(e->context, &e->message) : NO_MEMORY(&e->message);
    free(e->context);
    e->done = true;
    return NULL;
}

void errand_start(errand *e, errand_task *task, void *context)
{
    *e = (errand){.started = true, .task = task, .context = context};
    e->threaded = pthread_create(&e->thread, NULL, run, e) == 0;
    if (!e->threaded)
        run(e);
}

bool errand_collect(errand *e, bool wait)
{
    if (!e->started || !(e->done || wait))
        return false;
    if (e->threaded)
        pthread_join(e->thread, NULL);
    e->started = false;
    return true;
}
