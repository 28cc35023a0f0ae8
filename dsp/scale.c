#include <wavefall/scale.h>

#include "arguments.h"

const char *const wf_scale_names[WF_SCALE_COUNT] = {"log", "linear", "mel", "bark", "erb"};

/* An axis is unchanged by a gain or an offset, so one corner frequency defines each scale. Mel is log(1 + f /
 * 700), ERB-rate is log(1 + 0.00437 f), and Traunmueller's Bark is f / (1960 + f). */
static const double corner_hz[WF_SCALE_COUNT] = {
    [WF_SCALE_MEL] = 700.0,
    [WF_SCALE_BARK] = 1960.0,
    [WF_SCALE_ERB] = 1.0 / 0.00437,
};

double wf_scale_corner_hz(wf_scale scale)
{
    if (scale >= WF_SCALE_COUNT)
        return NOT_APPLICABLE;
    return corner_hz[scale];
}

static double warp(wf_scale scale, double hz)
{
    const double shifted = hz + corner_hz[scale];
    switch (scale) {
    case WF_SCALE_LINEAR:
        return hz;
    case WF_SCALE_BARK:
        return hz / shifted;
    default:
        return log(shifted);
    }
}

static double unwarp(wf_scale scale, double x)
{
    const double corner = corner_hz[scale];
    switch (scale) {
    case WF_SCALE_LINEAR:
        return x;
    case WF_SCALE_BARK:
        return corner * x / (1.0 - x);
    default:
        return exp(x) - corner;
    }
}

double wf_axis_position(const wf_axis *axis, double hz)
{
    if (!axis || axis->scale >= WF_SCALE_COUNT)
        return NOT_APPLICABLE;
    const double low = warp(axis->scale, axis->low_hz);
    return (warp(axis->scale, hz) - low) / (warp(axis->scale, axis->high_hz) - low);
}

double wf_axis_hz(const wf_axis *axis, double position)
{
    if (!axis || axis->scale >= WF_SCALE_COUNT)
        return NOT_APPLICABLE;
    const double low = warp(axis->scale, axis->low_hz);
    return unwarp(axis->scale, low + position * (warp(axis->scale, axis->high_hz) - low));
}

wf_note wf_nearest_note(double hz, double a4_hz)
{
    static const char *const names[12] = {"C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"};
    const double above_c0 = 12.0 * log2(hz / a4_hz) + 57.0;
    if (hz <= 0 || !isfinite(above_c0))
        return (wf_note){.name = "", .cents = NOT_APPLICABLE};
    const double nearest = round(above_c0);
    const double octave = floor(nearest / 12.0);
    return (wf_note){.name = names[(int32_t)(nearest - 12.0 * octave)],
                     .octave = (int32_t)octave,
                     .cents = 100.0 * (above_c0 - nearest)};
}
