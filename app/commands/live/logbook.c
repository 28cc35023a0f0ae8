#include "logbook.h"

static void note(logbook *l, recorder_status status)
{
    l->news.status = status;
    if (*status.error.text)
        l->news.failure = status.error;
}

static void collect(logbook *l, size_t slot)
{
    note(l, recorder_close(l->retiring[slot]));
    l->retiring[slot] = NULL;
}

void logbook_turn(logbook *l, input *in)
{
    if (!l->recorder)
        return;
    if (in)
        input_set_tap(in, (audio_tap){0});
    const size_t slot = l->turns++ % MAX_RETIRING;
    if (l->retiring[slot])
        collect(l, slot);
    recorder_stop(l->recorder);
    l->wanted.part = MAX(recorder_status_of(l->recorder).recording.part, 1);
    l->retiring[slot] = l->recorder;
    l->recorder = NULL;
}

/* True if any is left. */
static bool collect_finished(logbook *l, bool wait)
{
    bool left = false;
    for (size_t age = 0; age < MAX_RETIRING; age++) {
        const size_t slot = (l->turns + age) % MAX_RETIRING;
        if (l->retiring[slot] && (wait || recorder_status_of(l->retiring[slot]).finished))
            collect(l, slot);
        left |= l->retiring[slot] != NULL;
    }
    return left;
}

void logbook_tend(logbook *l, const wishes *w, input *in, input_state state, const input_format *format)
{
    if (w->recording_serial != l->news.serial) {
        logbook_turn(l, in);
        l->news.serial = w->recording_serial;
        l->wanted = w->recording;
    }

    if (l->recorder)
        note(l, recorder_status_of(l->recorder));
    const bool over = state == INPUT_ENDED || (l->recorder && l->news.status.finished);
    if (over || state == INPUT_FAILED)
        logbook_turn(l, in);
    if (over)
        *l->wanted.name.text = '\0';
    if (*l->wanted.name.text && !l->recorder && state == INPUT_RUNNING) {
        l->recorder = recorder_start(&l->wanted, format);
        l->news.status = (recorder_status){0};
        if (!l->recorder && !NO_MEMORY(&l->news.failure))
            *l->wanted.name.text = '\0';
    }
    if (l->recorder && state == INPUT_RUNNING)
        input_set_tap(in, recorder_tap(l->recorder));
    l->news.active = collect_finished(l, false) || *l->wanted.name.text;
}

void logbook_close(logbook *l, input *in)
{
    logbook_turn(l, in);
    collect_finished(l, true);
}
