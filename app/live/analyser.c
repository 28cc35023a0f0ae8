/* The thread works once a display frame and then wakes the window, so what is drawn is as new as it can be.
 */
#include "analyser.h"

#include <stdlib.h>
#include <string.h>

#include "bell.h"
#include "clock.h"
#include "columns.h"
#include "intake.h"

#define HEARTBEAT_S 0.25 /* the longest that the window goes without news */

struct analyser {
    pthread_t thread;
    void (*notify)(void);
    bell wake;
    atomic_bool stopping;

    pthread_mutex_t lock;
    wishes wishes;

    /* The thread fills one while the window reads the other. If the window is slow, news piles up in the
     * first. */
    news sheets[2];
    _Atomic(news *) published;

    intake intake;
    columns columns;
};

/* Returns whether there is anything new to draw. */
static bool work(analyser *a, const wishes *w, news *out, double began)
{
    const intake_news *n = &a->intake.news;
    const int64_t end = n->end;
    const input_state state = n->state;
    intake_advance(&a->intake, w, out->meters, began + 0.4 * w->frame_s);
    bool changed = n->end != end || n->state != state || n->over;
    if (w->view.width && w->view.input == n->serial && a->intake.feed.history) {
        const wf_audio audio = wf_history_audio(a->intake.feed.history);
        changed |= columns_advance(&a->columns, &w->view, &audio, n->state > INPUT_RUNNING, &out->columns,
                                   began + 0.8 * w->frame_s);
    }
    out->intake = *n;
    out->device = *wf_engine_device(a->columns.engine);
    return changed;
}

static void *analyse(void *argument)
{
    analyser *a = argument;
    news *sheet = a->sheets;
    bool changed = false;
    for (double due = seconds_now(), reported = 0; !a->stopping; bell_wait(&a->wake, due - seconds_now())) {
        pthread_mutex_lock(&a->lock);
        const wishes w = a->wishes;
        pthread_mutex_unlock(&a->lock);

        const double now = seconds_now();
        if (now >= due)
            due = now - due > w.frame_s ? now + w.frame_s : due + w.frame_s;
        changed |= work(a, &w, sheet, now);
        if ((changed || now - reported > HEARTBEAT_S) && !atomic_load(&a->published)) {
            atomic_store(&a->published, sheet);
            a->notify();
            sheet = &a->sheets[sheet == a->sheets];
            sheet->columns.serial = 0;
            memset(sheet->meters, 0, sizeof sheet->meters);
            changed = false;
            reported = now;
        }
    }
    return NULL;
}

static void destroy(analyser *a, news *last)
{
    intake_close(&a->intake);
    *last = (news){.intake = a->intake.news, .device = *wf_engine_device(a->columns.engine)};
    columns_close(&a->columns);
    wf_engine_close(a->columns.engine);
    for (size_t i = 0; i < COUNT(a->sheets); i++)
        free(a->sheets[i].columns.numbers);
    bell_free(&a->wake);
    pthread_mutex_destroy(&a->lock);
    free(a);
}

analyser *analyser_start(const settings *s, wf_engine *engine, input *opened, const wishes *first,
                         void (*notify)(void))
{
    analyser *a = calloc(1, sizeof *a);
    if (!a) {
        input_close(opened);
        wf_engine_close(engine);
        return NULL;
    }
    a->notify = notify;
    a->wishes = *first;
    a->intake = intake_of(s, opened, first);
    a->columns.engine = engine;
    bell_init(&a->wake);
    pthread_mutex_init(&a->lock, NULL);
    if (pthread_create(&a->thread, NULL, analyse, a) == 0)
        return a;
    destroy(a, &(news){0});
    return NULL;
}

void analyser_wish(analyser *a, const wishes *w)
{
    pthread_mutex_lock(&a->lock);
    const bool pressing =
        w->view.serial != a->wishes.view.serial || w->input_serial != a->wishes.input_serial;
    a->wishes = *w;
    pthread_mutex_unlock(&a->lock);
    if (pressing)
        bell_ring(&a->wake);
}

const news *analyser_news(analyser *a)
{
    return atomic_load(&a->published);
}

void analyser_return(analyser *a)
{
    atomic_store(&a->published, NULL);
}

void analyser_stop(analyser *a, news *last)
{
    a->stopping = true;
    bell_ring(&a->wake);
    pthread_join(a->thread, NULL);
    destroy(a, last);
}
