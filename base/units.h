/* Quantities as people read them. */
#ifndef WF_BASE_UNITS_H
#define WF_BASE_UNITS_H

#include <stdbool.h>
#include <stdint.h>

#include "common.h"

/* Short text by value, so that it can be made within an expression. */
typedef struct {
    char text[96];
} label;

label label_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* With a true minus sign, and none on a value that rounds to zero. */
label fixed(double value, int32_t decimals);

/* "11.7 Hz", "44.1 kHz" */
label hz_label(double hz);

/* "85 ms", "5.3 s", "12:30" */
label duration_label(double seconds);

/* "12:30", "1:02:03.5" */
label clock_label(double seconds, int32_t decimals);

/* "09:05:03.5", for seconds from some midnight. */
label time_of_day_label(double seconds, int32_t decimals);

/* With every digit that a measurement has: "440.3 Hz", "45.312 kHz"; "12.35 ms", "1.250 s" */
label exact_hz_label(double hz);
label exact_duration_label(double seconds);

/* "dBFS", "dB SPL (A)", for a weighting's name. */
label level_unit(bool spl, const char *weighting);

/* "350 MB", "1.2 GB" */
label bytes_label(double bytes);

#endif
