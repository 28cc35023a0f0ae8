/* These clocks count in seconds. */
#ifndef WF_BASE_CLOCK_H
#define WF_BASE_CLOCK_H

#include <stdint.h>

/* This clock never goes back, and stands still while the machine is suspended. */
double seconds_now(void);
/* Unlike seconds_now, this clock runs on while the machine is suspended. */
double seconds_since_boot(void);
double seconds_since_1970(void);
/* Returns the processor time that all threads of this process have used. */
double seconds_of_cpu(void);

void sleep_seconds(double seconds);

typedef struct {
    char date[sizeof "2024-09-03"];
    char time[sizeof "20:26:15"];
    char zone[sizeof "+0100"];
    int32_t utc_offset_s;
    double since_midnight_s;
} local_time;

/* The moment is in seconds since 1970. */
local_time local_time_of(double moment);

#endif
