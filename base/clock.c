#include "clock.h"

#include "timespec.h"

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double seconds_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double seconds_since_boot(void)
{
    return seconds_on(CLOCK_BOOTTIME);
}

double seconds_since_1970(void)
{
    return seconds_on(CLOCK_REALTIME);
}

double seconds_of_cpu(void)
{
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

void sleep_seconds(double seconds)
{
    const struct timespec pause = timespec_of(seconds);
    nanosleep(&pause, NULL);
}

local_time local_time_of(double moment)
{
    const time_t whole = (time_t)moment;
    struct tm fields = {0};
    localtime_r(&whole, &fields);
    local_time local = {.utc_offset_s = (int32_t)fields.tm_gmtoff};
    local.since_midnight_s =
        3600.0 * fields.tm_hour + 60.0 * fields.tm_min + fields.tm_sec + (moment - (double)whole);
    strftime(local.date, sizeof local.date, "%Y-%m-%d", &fields);
    strftime(local.time, sizeof local.time, "%H:%M:%S", &fields);
    strftime(local.zone, sizeof local.zone, "%z", &fields);
    return local;
}
