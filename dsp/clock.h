/* The monotonic clock, in seconds. Not installed. */
#ifndef WF_CLOCK_H
#define WF_CLOCK_H

#include <time.h>

static inline double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline double seconds_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

/* Unlike seconds_now, this clock runs on while the machine is suspended. */
static inline double seconds_since_boot(void)
{
    return seconds_on(CLOCK_BOOTTIME);
}

static inline struct timespec timespec_of(double seconds)
{
    const time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

static inline void sleep_seconds(double seconds)
{
    const struct timespec pause = timespec_of(seconds);
    nanosleep(&pause, NULL);
}

#endif
