/* Wraps the system's threads, mutexes and condition variables. */
#ifndef WF_BASE_THREAD_H
#define WF_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_t thread_handle;
typedef pthread_mutex_t mutex;
typedef pthread_cond_t condition;
typedef pthread_once_t once_state;

#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
#define ONCE_INITIALIZER PTHREAD_ONCE_INIT

/* The result of a thread's function is ignored. */
typedef void *thread_function(void *argument);

/* These two return false if the system refuses another thread. A detached thread is never joined. */
bool thread_start(thread_handle *thread, thread_function *function, void *argument);
bool thread_start_detached(thread_function *function, void *argument);
void thread_join(thread_handle thread);

/* Returns the number of cores that this process may run on. */
uint32_t core_count(void);

/* Calls the function unless some thread has done so with this state, and returns after that call. */
void run_once(once_state *state, void (*function)(void));

void mutex_init(mutex *lock);
void mutex_lock(mutex *lock);
void mutex_unlock(mutex *lock);
void mutex_destroy(mutex *lock);

void condition_init(condition *changed);
void condition_wait(condition *changed, mutex *lock);
/* The deadline is a time of seconds_now. It returns false if that passed first. */
bool condition_wait_until(condition *changed, mutex *lock, double deadline);
void condition_signal(condition *changed);
void condition_broadcast(condition *changed);
void condition_destroy(condition *changed);

#endif
