/* The thread works once for each display refresh and then wakes the window, so what is drawn is as new as it
 * can be. Work that takes longer goes on between those reports. */
#include "analysis_thread.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "thread_event.h"

#define HEARTBEAT_S 0.25 /* The window never goes longer than this without a report. */
#define OVERVIEW_S 0.2
#define PAUSE_S 0.001   /* This lies between passes that wait for a file or a disk. */
#define INPUT_SHARE 0.4 /* Loading a file may take this share of a pass. */

struct analysis_thread {
    analysis_spec spec;
    thread_handle handle;
    thread_event wake, reported;
    atomic_bool is_stopping;

    mutex lock;
    analysis_request request;

    /* While this flag is set, the report and the tasks' results are the window's to read. */
    atomic_bool is_published;
    analysis_report report;

    input_manager inputs;
    playback playback;
    generator generator;
    audio_saver saver;
    wf_meter meters[WF_MAX_CHANNELS];
    uint32_t overview_store; /* The last overview was of this store, at this time. */
    double overview_s;
};

/* The most pressing work comes first. */
static progress work(analysis_thread *t, const analysis_request *request, double began, double due)
{
    const store_list *stores = &t->inputs.stores;
    progress made = input_manager_advance(&t->inputs, &request->input, &request->recording, t->meters,
                                          began + INPUT_SHARE * (due - began));
    made |= playback_advance(&t->playback, &request->play, stores, t->spec.output_device);
    made |= generator_advance(&t->generator, &request->generator, t->spec.output_device);
    made |= audio_saver_advance(&t->saver, &request->save, stores);
    made |= task_list_advance(t->spec.tasks, t->spec.engine, stores, due);
    if (stores->current)
        wf_engine_accelerate(t->spec.engine);
    return made;
}

static void write_report(const analysis_thread *t, analysis_report *report)
{
    report->input = t->inputs.report;
    report->recording = t->inputs.recording.report;
    report->play = t->playback.report;
    report->generator = t->generator.report;
    report->save = t->saver.report;
    report->engine.device = *wf_engine_device(t->spec.engine);
    error_set(&report->engine.failure, "%s", wf_engine_failure(t->spec.engine));
    error_set(&report->engine.skipped, "%s", wf_engine_skipped(t->spec.engine));
}

/* A live stream's overview is small and moves slowly, so it is not worth making for every refresh. */
static void write_overview(analysis_thread *t)
{
    const audio_store *store = t->inputs.stores.current;
    t->report.has_overview = false;
    if (!store)
        return;
    const double now = seconds_now();
    const bool is_live = store->info.format.stream && store->info.is_growing;
    if (is_live && store->info.id == t->overview_store && now - t->overview_s < OVERVIEW_S)
        return;
    audio_store_overview(store, &t->report.overview);
    t->report.has_overview = true;
    t->overview_store = store->info.id;
    t->overview_s = now;
}

static void publish(analysis_thread *t)
{
    write_report(t, &t->report);
    write_overview(t);
    memcpy(t->report.meters, t->meters, sizeof t->meters);
    memset(t->meters, 0, sizeof t->meters);
    task_list_publish(t->spec.tasks);
    t->is_published = true;
    thread_event_signal(&t->reported);
}

static double pause_after(progress made, const analysis_request *request, double until_due_s)
{
    if (made & PROGRESS_BUSY)
        return MIN(until_due_s, PAUSE_S);
    return request->is_resting ? HEARTBEAT_S : until_due_s;
}

static void *run(void *argument)
{
    analysis_thread *t = argument;
    double due = seconds_now(), reported_s = 0;
    bool has_changed = false;
    while (!t->is_stopping) {
        mutex_lock(&t->lock);
        const analysis_request request = t->request;
        mutex_unlock(&t->lock);

        const double began = seconds_now();
        if (began > due + request.refresh_s)
            due = began;
        if (began >= due)
            due += request.refresh_s;
        const progress made = work(t, &request, began, due);

        const double now = seconds_now();
        has_changed |= made & PROGRESS_CHANGED;
        const bool is_wanted = has_changed || now - reported_s > HEARTBEAT_S;
        const bool is_timely = !(made & PROGRESS_BUSY) || now >= due || now - reported_s >= request.refresh_s;
        if (is_wanted && is_timely && !t->is_published) {
            publish(t);
            has_changed = false;
            reported_s = now;
        }
        thread_event_wait(&t->wake, pause_after(made, &request, due - now));
    }
    return NULL;
}

static void free_thread(analysis_thread *t)
{
    thread_event_destroy(&t->wake);
    thread_event_destroy(&t->reported);
    mutex_destroy(&t->lock);
    free(t);
}

analysis_thread *analysis_thread_start(const analysis_spec *spec, const analysis_request *first)
{
    analysis_thread *t = calloc(1, sizeof *t);
    if (!t)
        return NULL;
    t->spec = *spec;
    t->request = *first;
    input_manager_init(&t->inputs, &first->input, spec->opened, spec->duration_s);
    t->inputs.stores = (store_list){.history_s = spec->history_s, .events = spec->events};
    thread_event_init(&t->wake);
    thread_event_init(&t->reported);
    mutex_init(&t->lock);
    if (thread_start(&t->handle, run, t))
        return t;
    free_thread(t);
    return NULL;
}

void analysis_thread_request(analysis_thread *thread, const analysis_request *request)
{
    mutex_lock(&thread->lock);
    const bool is_pressing = thread->spec.tasks->has_new_requests ||
                             request->input.serial != thread->request.input.serial ||
                             request->is_resting != thread->request.is_resting;
    thread->request = *request;
    mutex_unlock(&thread->lock);
    thread->spec.tasks->has_new_requests = false;
    if (is_pressing)
        thread_event_signal(&thread->wake);
}

const analysis_report *analysis_thread_report(analysis_thread *thread, double seconds)
{
    const double deadline = seconds_now() + seconds;
    while (!thread->is_published && seconds_now() < deadline)
        thread_event_wait(&thread->reported, deadline - seconds_now());
    return thread->is_published ? &thread->report : NULL;
}

void analysis_thread_release_report(analysis_thread *thread)
{
    thread->is_published = false;
}

void analysis_thread_stop(analysis_thread *thread, analysis_report *last)
{
    thread->is_stopping = true;
    thread_event_signal(&thread->wake);
    thread_join(thread->handle);

    playback_close(&thread->playback);
    player_close(thread->generator.player);
    input_manager_stop(&thread->inputs);
    while (audio_saver_advance(&thread->saver, &thread->request.save, &thread->inputs.stores) & PROGRESS_BUSY)
        sleep_seconds(PAUSE_S);
    write_report(thread, last);
    task_list_stop(thread->spec.tasks);
    store_list_free(&thread->inputs.stores);
    wf_engine_close(thread->spec.engine);
    free_thread(thread);
}
