/* The one thread that calls PortAudio, which can hang when a sound server does. Safe from any thread. */
#ifndef WF_APP_SOUND_H
#define WF_APP_SOUND_H

#include "input.h"

enum { MAX_SOUND_DEVICES = 120 };

typedef struct {
    char name[NAME_SIZE];
    char host_api[64];
    uint32_t inputs, outputs;
    double rate;
    bool default_input, default_output;
} sound_device;

typedef struct {
    uint32_t scans; /* how often it has been made */
    uint32_t count;
    sound_device at[MAX_SOUND_DEVICES]; /* by PortAudio's index */
} sound_list;

typedef void sound_job(void *context);

/* Runs a job on that thread and waits for it. With no job, waits for the first list. */
void sound_call(sound_job *job, void *context);

/* Looks for devices in the background. PortAudio can only do that by restarting, which closes every stream.
 */
void sound_rescan(void);

/* What a stream's owner runs before and after a restart. `after` is optional. */
typedef struct sound_user {
    sound_job *before, *after;
    void *context;
    struct sound_user *next;
} sound_user;

/* For jobs that open and close a stream. Leaving without having joined does nothing. */
void sound_join(sound_user *user);
void sound_leave(sound_user *user);

/* Brings `list` up to date without waiting. False if it was already. */
bool sound_devices(sound_list *list);

/* Ends the thread, or gives up on it after half a second. */
void sound_shut_down(void);

#endif
