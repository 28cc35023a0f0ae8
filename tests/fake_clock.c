/* Preloaded, this makes the clock that includes suspends run CLOCK_PPM parts in a million fast, as it would
 * seem to beside a slow sound card. Once there is a file `suspended`, that clock is also 5 s ahead. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define NANOSECONDS INT64_C(1000000000)

static int skewed_time(clockid_t clock, struct timespec *now)
{
    __typeof__(clock_gettime) *real;
    *(void **)&real = dlsym(RTLD_NEXT, "clock_gettime");
    const int result = real(clock, now);
    if (result != 0 || clock != CLOCK_BOOTTIME)
        return result;
    const char *ppm = getenv("CLOCK_PPM");
    int64_t time = now->tv_sec * NANOSECONDS + now->tv_nsec;
    if (ppm)
        time += time / 1000000 * strtol(ppm, NULL, 10);
    if (access("suspended", F_OK) == 0)
        time += 5 * NANOSECONDS;
    *now = (struct timespec){.tv_sec = time / NANOSECONDS, .tv_nsec = time % NANOSECONDS};
    return 0;
}

/* NOLINTNEXTLINE(readability-named-parameter) */
int clock_gettime(clockid_t, struct timespec *) __attribute__((alias("skewed_time")));
