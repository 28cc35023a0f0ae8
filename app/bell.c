#include "bell.h"

#include "clock.h"

void bell_init(bell *b)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&b->sounded, &monotonic);
    pthread_condattr_destroy(&monotonic);
    pthread_mutex_init(&b->lock, NULL);
    b->rung = false;
}

void bell_free(bell *b)
{
    pthread_cond_destroy(&b->sounded);
    pthread_mutex_destroy(&b->lock);
}

void bell_ring(bell *b)
{
    pthread_mutex_lock(&b->lock);
    b->rung = true;
    pthread_mutex_unlock(&b->lock);
    pthread_cond_signal(
        &b->sounded); /* Signalled under the lock, the waiter would wake only to block on it. */
}

bool bell_wait(bell *b, double seconds)
{
    const struct timespec deadline = timespec_of(seconds_now() + seconds);
    pthread_mutex_lock(&b->lock);
    while (!b->rung && seconds > 0 && pthread_cond_timedwait(&b->sounded, &b->lock, &deadline) == 0)
        continue;
    const bool rung = b->rung;
    b->rung = false;
    pthread_mutex_unlock(&b->lock);
    return rung;
}
