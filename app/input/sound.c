#include "sound.h"

#include <dlfcn.h>
#include <portaudio.h>
#include <stdio.h>

#include "bell.h"

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool started, stale, closing;
    sound_job *job; /* one at a time */
    void *context;
    uint64_t posted, done;
    sound_list list;
    bell closed;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

/* The thread's own. */
static struct {
    bool running;
    sound_user *users;
    sound_list list;
} own;

/* Many short periods make a long buffer, which is safe, that still delivers promptly. */
static void shorten_alsa_periods(void)
{
    PaError (*set_periods)(int);
    if ((*(void **)&set_periods = dlsym(RTLD_DEFAULT, "PaAlsa_SetNumPeriods")))
        set_periods(32);
}

static void restart(void)
{
    for (const sound_user *user = own.users; user; user = user->next)
        user->before(user->context);
    if (own.running)
        Pa_Terminate();
    own.running = Pa_Initialize() == paNoError;

    const PaDeviceIndex count = own.running ? Pa_GetDeviceCount() : 0;
    own.list.scans++;
    own.list.count = (uint32_t)CLAMP(count, 0, MAX_SOUND_DEVICES);
    for (PaDeviceIndex i = 0; i < (PaDeviceIndex)own.list.count; i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        sound_device *device = &own.list.at[i];
        *device = (sound_device){.inputs = (uint32_t)info->maxInputChannels,
                                 .outputs = (uint32_t)info->maxOutputChannels,
                                 .rate = info->defaultSampleRate,
                                 .default_input = i == Pa_GetDefaultInputDevice(),
                                 .default_output = i == Pa_GetDefaultOutputDevice()};
        snprintf(device->name, sizeof device->name, "%s", info->name);
        snprintf(device->host_api, sizeof device->host_api, "%s", Pa_GetHostApiInfo(info->hostApi)->name);
    }
    pthread_mutex_lock(&shared.lock);
    shared.list = own.list;
    pthread_mutex_unlock(&shared.lock);
    for (const sound_user *user = own.users; user; user = user->next)
        if (user->after)
            user->after(user->context);
}

static void *serve(void *unused)
{
    shorten_alsa_periods();
    pthread_mutex_lock(&shared.lock);
    for (;;) {
        const bool stale = shared.stale && !shared.closing, asked = shared.done < shared.posted;
        if (!stale && !asked) {
            if (shared.closing)
                break;
            pthread_cond_wait(&shared.changed, &shared.lock);
            continue;
        }
        shared.stale = false;
        pthread_mutex_unlock(&shared.lock);
        if (stale)
            restart();
        if (asked && shared.job)
            shared.job(shared.context);
        pthread_mutex_lock(&shared.lock);
        shared.done += asked;
        pthread_cond_broadcast(&shared.changed);
    }
    pthread_mutex_unlock(&shared.lock);
    if (own.running && !own.users)
        Pa_Terminate();
    bell_ring(&shared.closed);
    return unused;
}

/* With the lock held. */
static void start(void)
{
    pthread_t thread;
    if (!shared.started) {
        bell_init(&shared.closed);
        shared.stale = shared.started =
            pthread_create(&thread, NULL, serve, NULL) == 0 && !pthread_detach(thread);
    }
}

void sound_call(sound_job *job, void *context)
{
    pthread_mutex_lock(&shared.lock);
    start();
    while (shared.done < shared.posted)
        pthread_cond_wait(&shared.changed, &shared.lock);
    shared.job = job;
    shared.context = context;
    const uint64_t turn = shared.posted += shared.started;
    pthread_cond_broadcast(&shared.changed);
    while (shared.done < turn)
        pthread_cond_wait(&shared.changed, &shared.lock);
    pthread_mutex_unlock(&shared.lock);
}

void sound_rescan(void)
{
    pthread_mutex_lock(&shared.lock);
    start();
    shared.stale = true;
    pthread_cond_broadcast(&shared.changed);
    pthread_mutex_unlock(&shared.lock);
}

void sound_join(sound_user *user)
{
    user->next = own.users;
    own.users = user;
}

void sound_leave(sound_user *user)
{
    sound_user **link = &own.users;
    while (*link && *link != user)
        link = &(*link)->next;
    if (*link)
        *link = user->next;
}

bool sound_devices(sound_list *list)
{
    pthread_mutex_lock(&shared.lock);
    const bool newer = list->scans != shared.list.scans;
    if (newer)
        *list = shared.list;
    pthread_mutex_unlock(&shared.lock);
    return newer;
}

void sound_shut_down(void)
{
    pthread_mutex_lock(&shared.lock);
    const bool started = shared.started;
    shared.closing = true;
    pthread_cond_broadcast(&shared.changed);
    pthread_mutex_unlock(&shared.lock);
    if (started)
        bell_wait(&shared.closed, 0.5);
}
