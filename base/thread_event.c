#include "thread_event.h"

#include "clock.h"

void thread_event_init(thread_event *event)
{
    mutex_init(&event->lock);
    condition_init(&event->changed);
    event->is_signalled = false;
}

void thread_event_destroy(thread_event *event)
{
    condition_destroy(&event->changed);
    mutex_destroy(&event->lock);
}

void thread_event_signal(thread_event *event)
{
    mutex_lock(&event->lock);
    event->is_signalled = true;
    mutex_unlock(&event->lock);
    /* If this were under the lock, the waiter would wake only to block on it. */
    condition_signal(&event->changed);
}

bool thread_event_wait(thread_event *event, double seconds)
{
    const double deadline = seconds_now() + seconds;
    bool has_time = seconds > 0;
    mutex_lock(&event->lock);
    while (!event->is_signalled && has_time)
        has_time = condition_wait_until(&event->changed, &event->lock, deadline);
    const bool was_signalled = event->is_signalled;
    event->is_signalled = false;
    mutex_unlock(&event->lock);
    return was_signalled;
}
