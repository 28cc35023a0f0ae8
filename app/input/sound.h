/* The one thread that calls PortAudio, which can hang when a sound server does. */
#ifndef WF_APP_SOUND_H
#define WF_APP_SOUND_H

#include <portaudio.h>

#include "roster.h"

#define SOUND_IS_STUCK "the sound system does not answer; restart its server, and if need be Wavefall"

typedef void sound_job(void *context);

typedef struct sound_task {
    sound_job *job;
    void *context;
    atomic_bool pending;
    struct sound_task *next;
} sound_task;

/* These are safe from any thread. */

/* Has the thread begin to make its list, which the rest would do too. */
void sound_start(void);

/* Queues a task, which has to stay in place for as long as it is pending. */
void sound_post(sound_task *task);

/* Runs a job on that thread and waits for it, however long that takes. */
void sound_call(sound_job *job, void *context);

/* Waits until the thread has a list and is free, or gives up after some seconds. */
bool sound_answers(problem *p);

/* Makes a new list in the background. No stream is disturbed. */
void sound_rescan(void);

/* Brings `list` up to date without waiting. False if it was already. */
bool sound_devices(sound_list *list);

/* Ends the thread, or gives up on it after a quarter of a second. */
void sound_shut_down(void);

/* The rest are for jobs. */

typedef struct sound_stream {
    PaStream *handle; /* NULL while it is closed */
    PaDeviceIndex index;
    sound_device device;
    bool orphaned; /* its server has died, and PortAudio cannot connect to another */
    struct sound_stream *next;
} sound_stream;

/* Sets the index and device of a closed stream, for a name as find_device takes it. */
bool sound_choose(sound_stream *stream, bool output, const char *name, const char *host_api, problem *p);

/* Makes a new list, and says whether the stream's device is on it. */
bool sound_is_present(const sound_stream *stream);

PaStreamParameters sound_parameters(const sound_stream *stream, uint32_t channels, double latency_s);

/* Opens and starts it, in whichever direction has parameters. */
bool sound_open(sound_stream *stream, const PaStreamParameters *in, const PaStreamParameters *out,
                uint32_t rate, uint32_t block_frames, PaStreamCallback *callback, void *context);

/* Accepts a closed one. */
void sound_close(sound_stream *stream);

#endif
