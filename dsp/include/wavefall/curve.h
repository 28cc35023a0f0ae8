/* A curve gives levels against frequency, as in a microphone's calibration file or an exported spectrum.
 * These functions are safe from any thread. */
#ifndef WAVEFALL_CURVE_H
#define WAVEFALL_CURVE_H

#include <stddef.h>

#include <wavefall/status.h>

/* A curve that is all zeros has no points, and is 0 dB everywhere. A curve may point to the caller's own
 * arrays, but then it must not be given to wf_curve_free. */
typedef struct {
    size_t count;
    float *hz; /* The frequencies rise, from above zero. */
    float *db;
} wf_curve;

/* Allocates room for `count` points, which the caller fills in. */
WF_API wf_status wf_curve_create(size_t count, wf_curve *curve);

/* Makes `curve` a copy with memory of its own. It must not be `from`, and what it held is not freed. */
WF_API wf_status wf_curve_copy(const wf_curve *from, wf_curve *curve);

/* Frees a curve that the library has made, and sets it to all zeros. This accepts NULL. */
WF_API void wf_curve_free(wf_curve *curve);

/* Reads a curve from `length` bytes of text, which need no terminator. The caller frees the curve.
 *
 * Lines that start with a number hold Hz, dB and perhaps a phase; the others are skipped. Below a header that
 * names the frequency and the level, the columns may be in any order, among others, and in kHz. Tabs, spaces,
 * commas or semicolons may separate them. Numbers may have a decimal comma, thousands separators and a
 * typographic minus sign. The text is UTF-8, or UTF-16 with its numbers in ASCII characters. Ambiguous text
 * is refused, and an error names its line. */
WF_API wf_status wf_curve_parse(const char *text, size_t length, wf_curve *curve);

/* Returns the level at a frequency, interpolated over log frequency. Beyond the curve's ends, their levels
 * hold. */
WF_API double wf_curve_at(const wf_curve *curve, double hz);

/* Returns the index of the first point at or above a frequency, or `count` if there is none. */
WF_API size_t wf_curve_find(const wf_curve *curve, double hz);

typedef struct {
    float offset; /* The top lies this many steps after the middle value, from -0.5 to 0.5. */
    float height;
} wf_summit;

/* Returns the top of the parabola through three evenly spaced values, or the middle value if that is not the
 * highest. */
static inline wf_summit wf_summit_of(float before, float at, float after)
{
    if (!(at > before && at >= after))
        return (wf_summit){0, at};
    const float slope = (after - before) / 2, offset = slope / (2 * at - before - after);
    return (wf_summit){offset, at + slope * offset / 2};
}

#endif
