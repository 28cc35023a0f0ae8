/* These functions place frequencies on axes and name musical notes. They are safe from any thread. */
#ifndef WAVEFALL_SCALE_H
#define WAVEFALL_SCALE_H

#include <stdint.h>

#include <wavefall/api.h>

typedef enum {
    WF_SCALE_LOG,
    WF_SCALE_LINEAR,
    WF_SCALE_MEL,
    WF_SCALE_BARK,
    WF_SCALE_ERB,
    WF_SCALE_COUNT
} wf_scale;

/* The names are "log", "linear", "mel", "bark" and "erb". */
WF_API extern const char *const wf_scale_names[WF_SCALE_COUNT];

/* A plan's axis needs 0 <= low_hz < high_hz, and on a log scale low_hz > 0. The two functions below give NaN
 * where their scale has no value. */
typedef struct {
    wf_scale scale;
    double low_hz;
    double high_hz;
} wf_axis;

/* Returns where a frequency lies on the axis: 0 at its low end and 1 at its high end. A frequency beyond the
 * ends is extrapolated. */
WF_API double wf_axis_position(const wf_axis *axis, double hz);

/* Returns the frequency at a position. It is the inverse of wf_axis_position. */
WF_API double wf_axis_hz(const wf_axis *axis, double position);

/* Returns the frequency that a scale adds to every frequency before it takes the logarithm, or for Bark the
 * reciprocal. */
WF_API double wf_scale_corner_hz(wf_scale scale);

typedef struct {
    const char *name; /* This is one of "C", "C#" and so on to "B". */
    int32_t octave;   /* Middle C is in octave 4. */
    double cents;     /* The frequency is this far above the note, from -50 to 50. */
} wf_note;

/* Returns the equal-tempered note that is nearest to a frequency. Unless both frequencies are finite and
 * above zero, the name is empty and the cents are NaN. */
WF_API wf_note wf_nearest_note(double hz, double a4_hz);

#endif
