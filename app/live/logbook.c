#include "logbook.h"

static void note(logbook *l, recorder_status status)
{
    l->news.status = status;
    if (*status.trouble.text)
        l->news.lost = status.trouble;
}

static void collect(logbook *l)
{
    if (l->retiring)
        note(l, recorder_close(l->retiring));
    l->retiring = NULL;
}

void logbook_turn(logbook *l)
{
    if (!l->recorder)
        return;
    collect(l);
    recorder_stop(l->recorder);
    l->wanted.part = MAX(recorder_status_of(l->recorder).recording.part, 1);
    l->retiring = l->recorder;
    l->recorder = NULL;
}

void logbook_tend(logbook *l, const wishes *w, input_state state, const input_format *format)
{
    if (w->recording_serial != l->news.serial) {
        logbook_turn(l);
        l->news.serial = w->recording_serial;
        l->wanted = w->recording;
    }
    if (l->retiring && recorder_status_of(l->retiring).finished)
        collect(l);
    if (l->recorder)
        note(l, recorder_status_of(l->recorder));
    if (state > INPUT_RUNNING || (l->recorder && l->news.status.finished)) {
        logbook_turn(l);
        *l->wanted.name.text = '\0';
    }
    if (*l->wanted.name.text && !l->recorder && state == INPUT_RUNNING) {
        l->recorder = recorder_start(&l->wanted, format);
        l->news.status = (recorder_status){0};
        if (!l->recorder && !NO_MEMORY(&l->news.lost))
            *l->wanted.name.text = '\0';
    }
    l->news.active = *l->wanted.name.text || l->retiring;
}

void logbook_close(logbook *l)
{
    logbook_turn(l);
    collect(l);
}
