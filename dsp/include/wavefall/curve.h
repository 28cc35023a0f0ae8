/* Levels against frequency, as in a microphone's calibration file or an exported spectrum. Safe from any
 * thread. */
#ifndef WAVEFALL_CURVE_H
#define WAVEFALL_CURVE_H

#include <stddef.h>

#include <wavefall/status.h>

/* All zeros is flat. */
typedef struct {
    size_t count;
    float *hz; /* rising, from above zero */
    float *db;
} wf_curve;

/* Room for `count` points, to be filled in. */
wf_status wf_curve_create(size_t count, wf_curve *curve);
wf_status wf_curve_copy(const wf_curve *from, wf_curve *curve);
void wf_curve_free(wf_curve *curve);

/* Lines that start with a number hold Hz, dB and perhaps a phase; the others are skipped. Below a header that
 * names the frequency and the level, the columns may be in any order, among others, and in kHz. Tabs, spaces,
 * commas or semicolons may part them. Numbers may have a decimal comma, thousands separators and a
 * typographic minus sign. The text is UTF-8, or UTF-16 with its numbers in ASCII characters. What is
 * ambiguous is refused, and an error names its line. */
wf_status wf_curve_parse(const char *text, size_t length, wf_curve *curve);

/* Interpolated over log frequency. Beyond the ends, their levels hold. */
double wf_curve_at(const wf_curve *curve, double hz);

/* The first point at or above a frequency, or `count`. */
size_t wf_curve_find(const wf_curve *curve, double hz);

typedef struct {
    float offset; /* in steps from the middle one, up to a half */
    float height;
} wf_summit;

/* The top of the parabola through three evenly spaced values, or the middle one if that is not the highest.
 */
static inline wf_summit wf_summit_of(float before, float at, float after)
{
    if (!(at > before && at >= after))
        return (wf_summit){0, at};
    const float slope = (after - before) / 2, offset = slope / (2 * at - before - after);
    return (wf_summit){offset, at + slope * offset / 2};
}

#endif
