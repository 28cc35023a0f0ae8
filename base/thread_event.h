/* Lets one thread sleep until another has something for it. A signal that nobody waits for is remembered. */
#ifndef WF_BASE_THREAD_EVENT_H
#define WF_BASE_THREAD_EVENT_H

#include "thread.h"

typedef struct {
    mutex lock;
    condition changed;
    bool is_signalled;
} thread_event;

void thread_event_init(thread_event *event);
void thread_event_destroy(thread_event *event);

void thread_event_signal(thread_event *event);

/* Waits for the signal and clears it. It returns false if this many seconds pass without one. */
bool thread_event_wait(thread_event *event, double seconds);

#endif
