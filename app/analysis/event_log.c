#include "event_log.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "array.h"

bool event_list_add(event_list *list, const store_event *event)
{
    store_event *events = array_make_room(list->at, list->count, &list->capacity, sizeof *events);
    if (!events)
        return false;
    list->at = events;
    list->at[list->count++] = *event;
    return true;
}

void event_list_remove_first(event_list *list, size_t count)
{
    assert(count <= list->count);
    if (count == 0)
        return;
    list->count -= count;
    memmove(list->at, list->at + count, list->count * sizeof *list->at);
}

void event_log_add(event_log *log, const store_event *event)
{
    assert(event->kind < STORE_EVENT_KINDS);
    event_list *list = &log->of[event->kind];
    if (event->kind == EVENT_GAP && list->count > 0 && list->at[list->count - 1].end == event->frame) {
        store_event *last = &list->at[list->count - 1];
        last->end = event->end;
        last->lost_frames += event->lost_frames;
        return;
    }
    event_list_add(list, event);
}

static size_t count_begun_by(const event_list *list, int64_t frame)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (list->at[middle].frame <= frame)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void event_log_forget(event_log *log, int64_t frame)
{
    for (event_list *list = log->of; list < log->of + STORE_EVENT_KINDS; list++) {
        /* The last event that has begun may still be in force. */
        const size_t begun = count_begun_by(list, frame);
        if (begun > 1)
            event_list_remove_first(list, begun - 1);
    }
}

const store_event *event_log_find(const event_log *log, store_event_kind kind, int64_t frame)
{
    const event_list *list = &log->of[kind];
    if (list->count == 0)
        return NULL;
    return &list->at[MAX(count_begun_by(list, frame), 1) - 1];
}

double event_log_clock(const event_log *log, double seconds, double rate)
{
    const store_event *set = event_log_find(log, EVENT_CLOCK_SET, llround(seconds * rate));
    if (!set)
        return 0;
    return set->clock_s + seconds - (double)set->frame / rate;
}

void event_log_free(event_log *log)
{
    for (size_t kind = 0; kind < STORE_EVENT_KINDS; kind++)
        free(log->of[kind].at);
    *log = (event_log){0};
}
