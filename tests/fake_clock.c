/* Preloaded, this puts the clock that includes suspends 5 s ahead, once there is a file `suspended`. */
#include <dlfcn.h>
#include <time.h>
#include <unistd.h>

static int skewed_time(clockid_t clock, struct timespec *now)
{
    __typeof__(clock_gettime) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    const int result = real(clock, now);
    if (result == 0 && clock == CLOCK_BOOTTIME && access("suspended", F_OK) == 0)
        now->tv_sec += 5;
    return result;
}

/* NOLINTNEXTLINE(readability-named-parameter) */
int clock_gettime(clockid_t, struct timespec *) __attribute__((alias("skewed_time")));
