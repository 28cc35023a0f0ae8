/* Writes quantities as people read them. */
#ifndef WF_BASE_UNITS_H
#define WF_BASE_UNITS_H

#include <stdbool.h>
#include <stdint.h>

#include "common.h"

/* A label is short text that is passed by value, so that it can be made within an expression. */
typedef struct {
    char text[96];
} label;

label label_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* A negative value gets a typographic minus sign, unless it rounds to zero. */
label fixed(double value, int32_t decimals);

/* The result looks like "11.7 Hz" or "44.1 kHz". */
label hz_label(double hz);

/* The result looks like "85 ms", "5.3 s" or "12:30". */
label duration_label(double seconds);

/* The result looks like "12:30" or "1:02:03.5". */
label clock_label(double seconds, int32_t decimals);

/* The seconds count from any midnight, and the result looks like "09:05:03.5". */
label time_of_day_label(double seconds, int32_t decimals);

/* These keep every digit that a measurement has: "440.3 Hz" or "45.312 kHz", and "12.35 ms" or "1.250 s". */
label exact_hz_label(double hz);
label exact_duration_label(double seconds);

/* The weighting is given by its name, and the result looks like "dBFS" or "dB SPL (A)". */
label level_unit(bool spl, const char *weighting);

/* The result looks like "350 MB" or "1.2 GB". */
label bytes_label(double bytes);

#endif
