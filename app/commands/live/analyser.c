/* The thread works once a display frame and then wakes the window, so what is drawn is as new as it can be.
 * Work that takes longer goes on between those reports. */
#include "analyser.h"

#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "thread_event.h"

#define HEARTBEAT_S 0.25 /* the longest that the window goes without news */
#define OVERVIEW_S 0.2
#define BREATHER_S 0.001 /* between passes that wait for a file or a disk */

struct analyser {
    thread_handle thread;
    thread_event wake, reported;
    atomic_bool stopping;

    mutex lock;
    wishes wishes;

    /* The thread fills one while the window reads the other. If the window is slow, news piles up in the
     * first. */
    news sheets[2];
    _Atomic(news *) published;

    wf_engine *engine;
    intake intake;
    columns columns;
    survey survey;
    gauge gauges[GAUGES];
    probe probe;
    playback playback;
    generator generator;
    saver saver;
    uint32_t overview_tape; /* The last overview was of this tape, at this time. */
    double overview_s;
};

/* The most pressing comes first. */
static progress work(analyser *a, const wishes *w, news *out, double began, double due)
{
    const shelf *tapes = &a->intake.shelf;
    progress made = intake_advance(&a->intake, w, out->meters, began + 0.4 * (due - began));
    made |= playback_advance(&a->playback, &w->play, w->view.spec.mix, tapes);
    made |= generator_advance(&a->generator, &w->generator, a->playback.device);
    made |= saver_advance(&a->saver, &w->save, tapes);
    made |= columns_advance(&a->columns, a->engine, &w->view, tapes, &out->columns, due);
    made |= survey_advance(&a->survey, a->engine, &w->survey, &w->view.spec, tapes, due);
    made |= probe_advance(&a->probe, &w->scope, tapes, &out->scope, due);
    for (size_t i = 0; i < GAUGES; i++)
        made |= gauge_advance(&a->gauges[i], a->engine, &w->gauges[i], tapes, &out->gauges[i], due);
    return made;
}

static void write_up(const analyser *a, news *out)
{
    out->intake = a->intake.news;
    out->play = a->playback.news;
    out->generator = a->generator.news;
    out->save = a->saver.news;
    out->device = *wf_engine_device(a->engine);
    error_set(&out->gpu_failure, "%s", wf_engine_failure(a->engine));
    error_set(&out->skipped_gpus, "%s", wf_engine_skipped(a->engine));
}

/* A live stream's overview is small and moves slowly, so it is not worth making for every refresh. */
static void write_overview(analyser *a, news *out)
{
    const tape *t = a->intake.shelf.current;
    const double now = seconds_now();
    const bool can_wait = t && t->line.format.stream && t->line.growing &&
                          t->line.serial == a->overview_tape && now - a->overview_s < OVERVIEW_S;
    out->has_overview = t && !can_wait;
    if (!out->has_overview)
        return;
    tape_overview(t, &out->overview);
    a->overview_tape = t->line.serial;
    a->overview_s = now;
}

static news *publish(analyser *a, news *sheet)
{
    write_up(a, sheet);
    survey_report(&a->survey, &sheet->survey);
    write_overview(a, sheet);
    atomic_store(&a->published, sheet);
    thread_event_signal(&a->reported);
    news *next = &a->sheets[sheet == a->sheets];
    next->columns.serial = next->scope.lanes = 0;
    for (size_t i = 0; i < GAUGES; i++)
        next->gauges[i].serial = 0;
    memset(next->meters, 0, sizeof next->meters);
    return next;
}

static void *analyse(void *argument)
{
    analyser *a = argument;
    news *sheet = a->sheets;
    bool changed = false;
    for (double due = seconds_now(), reported = 0; !a->stopping;) {
        mutex_lock(&a->lock);
        const wishes w = a->wishes;
        mutex_unlock(&a->lock);

        const double began = seconds_now();
        if (began >= due)
            due = began - due > w.frame_s ? began + w.frame_s : due + w.frame_s;
        const progress made = work(a, &w, sheet, began, due);
        const double now = seconds_now();
        changed |= made & PROGRESS_CHANGED;
        const bool timely = !(made & PROGRESS_BUSY) || now >= due || now - reported >= w.frame_s;
        if ((changed || now - reported > HEARTBEAT_S) && timely && !atomic_load(&a->published)) {
            sheet = publish(a, sheet);
            changed = false;
            reported = now;
        }
        thread_event_wait(&a->wake, made & PROGRESS_BUSY ? MIN(due - now, BREATHER_S)
                                    : w.resting          ? HEARTBEAT_S
                                                         : due - now);
    }
    return NULL;
}

static void destroy(analyser *a, news *last)
{
    playback_close(&a->playback);
    player_close(a->generator.player);
    reader_close(&a->probe.reader);
    for (size_t i = 0; i < GAUGES; i++)
        gauge_close(&a->gauges[i]);
    columns_close(&a->columns);
    survey_close(&a->survey);
    intake_stop(&a->intake);
    while (saver_advance(&a->saver, &a->wishes.save, &a->intake.shelf) & PROGRESS_BUSY)
        sleep_seconds(BREATHER_S);
    shelf_clear(&a->intake.shelf, true);
    write_up(a, last);
    wf_engine_close(a->engine);
    for (size_t i = 0; i < COUNT(a->sheets); i++) {
        free(a->sheets[i].columns.entries);
        free(a->sheets[i].survey.average);
        for (size_t j = 0; j < GAUGES; j++)
            traces_free(&a->sheets[i].gauges[j].traces);
    }
    thread_event_destroy(&a->wake);
    thread_event_destroy(&a->reported);
    mutex_destroy(&a->lock);
    free(a);
}

analyser *analyser_start(const settings *s, wf_engine *engine, input *opened, const wishes *first)
{
    analyser *a = calloc(1, sizeof *a);
    if (!a) {
        input_close(opened);
        wf_engine_close(engine);
        return NULL;
    }
    a->wishes = *first;
    a->engine = engine;
    a->intake = intake_of(s, opened, first);
    a->playback.device = s->output_device ? s->output_device : "";
    thread_event_init(&a->wake);
    thread_event_init(&a->reported);
    mutex_init(&a->lock);
    if (thread_start(&a->thread, analyse, a))
        return a;
    destroy(a, a->sheets);
    return NULL;
}

void analyser_wish(analyser *a, const wishes *w)
{
    mutex_lock(&a->lock);
    const bool pressing = w->view.serial != a->wishes.view.serial ||
                          w->input_serial != a->wishes.input_serial || w->resting != a->wishes.resting ||
                          (!w->view.follows && w->view.right != a->wishes.view.right);
    a->wishes = *w;
    mutex_unlock(&a->lock);
    if (pressing)
        thread_event_signal(&a->wake);
}

const news *analyser_news(analyser *a, double seconds)
{
    const double deadline = seconds_now() + seconds;
    while (!atomic_load(&a->published) && seconds_now() < deadline)
        thread_event_wait(&a->reported, deadline - seconds_now());
    return atomic_load(&a->published);
}

void analyser_return(analyser *a)
{
    atomic_store(&a->published, NULL);
}

void analyser_stop(analyser *a, news *last)
{
    a->stopping = true;
    thread_event_signal(&a->wake);
    thread_join(a->thread);
    destroy(a, last);
}
