#include "thread.h"

#include <sched.h>

#include "timespec.h"

bool thread_start(thread_handle *thread, thread_function *function, void *argument)
{
    return pthread_create(thread, NULL, function, argument) == 0;
}

bool thread_start_detached(thread_function *function, void *argument)
{
    thread_handle thread;
    if (!thread_start(&thread, function, argument))
        return false;
    pthread_detach(thread);
    return true;
}

void thread_join(thread_handle thread)
{
    pthread_join(thread, NULL);
}

uint32_t core_count(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    return (uint32_t)CPU_COUNT(&allowed);
}

void run_once(once_state *state, void (*function)(void))
{
    pthread_once(state, function);
}

void mutex_init(mutex *lock)
{
    pthread_mutex_init(lock, NULL);
}

void mutex_lock(mutex *lock)
{
    pthread_mutex_lock(lock);
}

void mutex_unlock(mutex *lock)
{
    pthread_mutex_unlock(lock);
}

void mutex_destroy(mutex *lock)
{
    pthread_mutex_destroy(lock);
}

void condition_init(condition *changed)
{
    pthread_cond_init(changed, NULL);
}

void condition_wait(condition *changed, mutex *lock)
{
    pthread_cond_wait(changed, lock);
}

bool condition_wait_until(condition *changed, mutex *lock, double deadline)
{
    const struct timespec until = timespec_of(deadline);
    return pthread_cond_clockwait(changed, lock, CLOCK_MONOTONIC, &until) == 0;
}

void condition_signal(condition *changed)
{
    pthread_cond_signal(changed);
}

void condition_broadcast(condition *changed)
{
    pthread_cond_broadcast(changed);
}

void condition_destroy(condition *changed)
{
    pthread_cond_destroy(changed);
}
