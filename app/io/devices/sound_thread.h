/* The sound thread is the only one that calls PortAudio, which can hang when a sound server does. Any thread
 * may call these functions. */
#ifndef WF_IO_SOUND_THREAD_H
#define WF_IO_SOUND_THREAD_H

#include <stdatomic.h>

#include "error_text.h"

#define SOUND_TIMEOUT_S 8.0 /* Many sound cards take a few seconds to list. */
#define SOUND_IS_STUCK "the sound system does not answer; restart its server, and if need be Wavefall"

typedef void sound_job(void *context);

typedef struct sound_task {
    sound_job *job;
    void *context;
    atomic_bool pending;
    struct sound_task *next;
} sound_task;

/* Queues a task, which has to stay in place for as long as it is pending. Tasks run in order. */
void sound_thread_post(sound_task *task);

/* Runs a job on the thread and waits for it, however long that takes. */
void sound_thread_call(sound_job *job, void *context);

/* Waits until the thread is idle, or gives up after some seconds. */
bool sound_thread_answers(error_text *error);

/* Runs a last job if the thread was ever started, and waits for it for at most a quarter of a second. */
void sound_thread_finish(sound_job *last_job);

#endif
