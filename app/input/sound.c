#include "sound.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "bell.h"
#include "clock.h"
#include "interrupt.h"
#include "negotiate.h"

#define PATIENCE_S 8.0 /* many sound cards take a few seconds to list */

static struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool started, closing;
    sound_task *queue; /* the first is running */
    sound_task first, rescan;
    sound_list list; /* the newest */
    bell closed;
} shared = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

/* The thread's own. */
static struct {
    bool initialised;
    bool crippled; /* a JACK server has died, so PortAudio can never be terminated */
    sound_stream *streams;
    sound_list known, found; /* to PortAudio, and by the last scout */
} own;

static void publish(const sound_list *list)
{
    pthread_mutex_lock(&shared.lock);
    const uint32_t serial = shared.list.serial + 1;
    shared.list = *list;
    shared.list.serial = serial;
    pthread_mutex_unlock(&shared.lock);
}

static void initialise(void *unused)
{
    (void)unused;
    own.initialised = roster_initialise(&own.known);
    publish(&own.known);
}

static void park(int number)
{
    (void)number;
    for (;;)
        pause();
}

/* PortAudio aborts here if a JACK server has died unnoticed. That would take the history with it; a thread
 * that hangs does not. */
static void terminate(void)
{
    void (*const before)(int) = signal(SIGABRT, park);
    if (own.initialised)
        Pa_Terminate();
    signal(SIGABRT, before);
}

static bool is_on_jack(const sound_device *device)
{
    return strncmp(device->host_api, "JACK", 4) == 0;
}

static bool has_jack(const sound_list *list)
{
    return list->count > 0 && is_on_jack(&list->at[list->count - 1]); /* its devices come last */
}

static void rescan(void *unused)
{
    (void)unused;
    sound_list *found = &own.found;
    if (!roster_scout(found))
        *found = own.known;
    own.crippled |= has_jack(&own.known) && !has_jack(found);
    /* A device that we hold looks busy to others. */
    for (const sound_stream *stream = own.streams; stream; stream = stream->next) {
        const sound_device *same = roster_find(found, &stream->device);
        if (same || found->count < MAX_SOUND_DEVICES)
            found->at[same ? same - found->at : found->count++] = stream->device;
    }
    publish(found);
}

static void *serve(void *unused)
{
    pthread_mutex_lock(&shared.lock);
    while (shared.queue || !shared.closing) {
        sound_task *task = shared.queue;
        if (!task) {
            pthread_cond_wait(&shared.changed, &shared.lock);
            continue;
        }
        pthread_mutex_unlock(&shared.lock);
        task->job(task->context);
        pthread_mutex_lock(&shared.lock);
        shared.queue = task->next;
        task->pending = false;
        pthread_cond_broadcast(&shared.changed);
    }
    pthread_mutex_unlock(&shared.lock);
    if (!own.streams && !own.crippled)
        terminate();
    bell_ring(&shared.closed);
    return unused;
}

/* These two need the lock. */

static void enqueue(sound_task *task)
{
    sound_task **link = &shared.queue;
    while (*link)
        link = &(*link)->next;
    task->next = NULL;
    task->pending = true;
    *link = task;
    pthread_cond_broadcast(&shared.changed);
}

static void start(void)
{
    if (shared.first.job)
        return;
    pthread_t thread;
    bell_init(&shared.closed);
    shared.first.job = initialise;
    shared.rescan.job = rescan;
    enqueue(&shared.first);
    shared.started = pthread_create(&thread, NULL, serve, NULL) == 0 && !pthread_detach(thread);
}

void sound_start(void)
{
    pthread_mutex_lock(&shared.lock);
    start();
    pthread_mutex_unlock(&shared.lock);
}

void sound_post(sound_task *task)
{
    pthread_mutex_lock(&shared.lock);
    start();
    if (!task->pending)
        enqueue(task);
    pthread_mutex_unlock(&shared.lock);
}

void sound_call(sound_job *job, void *context)
{
    sound_task task = {job, .context = context};
    sound_post(&task);
    pthread_mutex_lock(&shared.lock);
    while (task.pending)
        pthread_cond_wait(&shared.changed, &shared.lock);
    pthread_mutex_unlock(&shared.lock);
}

bool sound_answers(problem *p)
{
    const double deadline = seconds_now() + PATIENCE_S;
    pthread_mutex_lock(&shared.lock);
    start();
    while (shared.queue && seconds_now() < deadline && !interrupted()) {
        const struct timespec soon = timespec_of(seconds_now() + 0.1);
        pthread_cond_clockwait(&shared.changed, &shared.lock, CLOCK_MONOTONIC, &soon);
    }
    const bool free = !shared.queue;
    pthread_mutex_unlock(&shared.lock);
    return free || FAILED(p, SOUND_IS_STUCK);
}

void sound_rescan(void)
{
    sound_post(&shared.rescan);
}

bool sound_devices(sound_list *list)
{
    pthread_mutex_lock(&shared.lock);
    const bool newer = list->serial != shared.list.serial;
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
        bell_wait(&shared.closed, 0.25);
}

bool sound_choose(sound_stream *stream, bool output, const char *name, const char *host_api, problem *p)
{
    problem missing;
    int32_t index = find_device(&own.known, output, name, host_api, &missing);
    if (index < 0 && find_device(&own.found, output, name, host_api, &(problem){0}) >= 0) {
        if (own.crippled || own.streams)
            return FAILED(p, "a device that has just been connected cannot be opened yet; %s",
                          own.crippled ? "restart Wavefall"
                          : output     ? "stop listening, then try again"
                                       : "silence Wavefall with Esc, then choose it again");
        terminate();
        initialise(NULL);
        index = find_device(&own.known, output, name, host_api, &missing);
    }
    if (index < 0)
        return FAILED(p, "%s", missing.text);
    stream->index = index;
    stream->device = own.known.at[index];
    return true;
}

bool sound_is_present(const sound_stream *stream)
{
    rescan(NULL);
    return roster_find(&own.found, &stream->device);
}

PaStreamParameters sound_parameters(const sound_stream *stream, uint32_t channels, double latency_s)
{
    return (PaStreamParameters){stream->index, (int)channels, paFloat32, latency_s, NULL};
}

bool sound_open(sound_stream *stream, const PaStreamParameters *in, const PaStreamParameters *out,
                uint32_t rate, uint32_t block_frames, PaStreamCallback *callback, void *context)
{
    stream->orphaned = own.crippled && is_on_jack(&stream->device);
    if (stream->orphaned || Pa_OpenStream(&stream->handle, in, out, rate, block_frames,
                                          in ? paClipOff | paDitherOff : paDitherOff, callback, context)) {
        stream->handle = NULL;
    } else if (Pa_StartStream(stream->handle)) {
        Pa_CloseStream(stream->handle);
        stream->handle = NULL;
    } else {
        stream->next = own.streams;
        own.streams = stream;
    }
    return stream->handle;
}

void sound_close(sound_stream *stream)
{
    if (!stream->handle)
        return;
    /* Closing it would wait for its server for ever. */
    stream->orphaned = is_on_jack(&stream->device) && Pa_IsStreamActive(stream->handle) != 1;
    own.crippled |= stream->orphaned;
    if (!stream->orphaned)
        Pa_CloseStream(stream->handle);
    stream->handle = NULL;
    sound_stream **link = &own.streams;
    while (*link != stream)
        link = &(*link)->next;
    *link = stream->next;
}
