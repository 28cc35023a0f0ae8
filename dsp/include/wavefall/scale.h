/* Frequency axes and musical notes. These functions are safe from any thread. */
#ifndef WAVEFALL_SCALE_H
#define WAVEFALL_SCALE_H

#include <stdint.h>

typedef enum {
    WF_SCALE_LOG,
    WF_SCALE_LINEAR,
    WF_SCALE_MEL,
    WF_SCALE_BARK,
    WF_SCALE_ERB,
    WF_SCALE_COUNT
} wf_scale;

/* "log", "linear" and so on. */
extern const char *const wf_scale_names[WF_SCALE_COUNT];

/* 0 <= low_hz < high_hz, and low_hz > 0 on a log scale. */
typedef struct {
    wf_scale scale;
    double low_hz;
    double high_hz;
} wf_axis;

/* Where a frequency lies on the axis: 0 at its low end and 1 at its high end. */
double wf_axis_position(const wf_axis *axis, double hz);

/* The inverse of wf_axis_position. */
double wf_axis_hz(const wf_axis *axis, double position);

/* The frequency that a scale adds to each before it takes their logarithm, or for Bark their reciprocal. */
double wf_scale_corner_hz(wf_scale scale);

typedef struct {
    const char *name; /* "C", "C#", ... "B" */
    int32_t octave;   /* middle C is in octave 4 */
    double cents;     /* -50 to 50 */
} wf_note;

/* The equal-tempered note nearest to a positive frequency. */
wf_note wf_nearest_note(double hz, double a4_hz);

#endif
