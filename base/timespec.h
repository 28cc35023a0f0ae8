/* Converts seconds to the system's form of a time. Only the files of this folder use it. */
#ifndef WF_BASE_TIMESPEC_H
#define WF_BASE_TIMESPEC_H

#include <time.h>

static inline struct timespec timespec_of(double seconds)
{
    const time_t whole = (time_t)seconds;
    return (struct timespec){.tv_sec = whole, .tv_nsec = (long)((seconds - (double)whole) * 1e9)};
}

#endif
