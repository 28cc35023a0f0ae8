#include <wavefall/window.h>

#include "arguments.h"

const char *const wf_window_names[WF_WINDOW_COUNT] = {
    "hann", "hamming", "blackman", "blackman-harris", "nuttall", "flat-top", "kaiser", "rectangular",
};

enum { TERMS = 5 };
static const double cosine_terms[WF_WINDOW_COUNT][TERMS] = {
    [WF_WINDOW_HANN] = {0.5, 0.5},
    [WF_WINDOW_HAMMING] = {0.54, 0.46},
    [WF_WINDOW_BLACKMAN] = {0.42, 0.5, 0.08},
    [WF_WINDOW_BLACKMAN_HARRIS] = {0.35875, 0.48829, 0.14128, 0.01168},
    [WF_WINDOW_NUTTALL] = {0.3635819, 0.4891775, 0.1365995, 0.0106411},
    [WF_WINDOW_FLAT_TOP] = {0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368},
    [WF_WINDOW_RECTANGULAR] = {1.0},
};

/* Returns the modified Bessel function I0 of a square root, by its power series. */
static double bessel_i0(double square)
{
    double sum = 1.0, term = 1.0;
    for (int32_t k = 1; fabs(term) > 1e-14 * sum; k++) {
        term *= square / (4.0 * k * k);
        sum += term;
    }
    return sum;
}

/* Returns the window at distance x from its centre, where its ends are at 1. */
static double height(wf_window window, double x)
{
    if (window.kind == WF_WINDOW_KAISER)
        return bessel_i0(window.beta * window.beta * (1.0 - x * x));
    const double *terms = cosine_terms[window.kind];
    double sum = terms[0];
    for (size_t k = 1; k < TERMS && terms[k] > 0.0; k++)
        sum += terms[k] * cos(M_PI * (double)k * x);
    return sum;
}

static bool can_fill(wf_window window, uint32_t size, const float *values)
{
    return wf_is_valid_window(window) && size >= 2 && size % 2 == 0 && values;
}

void wf_window_fill(wf_window window, uint32_t size, float *weights)
{
    if (!can_fill(window, size, weights))
        return;
    const uint32_t half = size / 2;
    for (uint32_t i = 0; i <= half; i++) {
        const float weight = (float)height(window, (double)i / half);
        weights[half - i] = weight;
        weights[(half + i) % size] = weight;
    }
    double sum = 0.0;
    for (uint32_t i = 0; i < size; i++)
        sum += (double)weights[i];
    for (uint32_t i = 0; i < size; i++)
        weights[i] = (float)((double)weights[i] / sum);
}

void wf_window_fill_slope(wf_window window, uint32_t size, float *slopes)
{
    if (!can_fill(window, size, slopes))
        return;
    const double nudge = 1e-5, half = size / 2.0;
    wf_window_fill(window, size, slopes);
    const double gain = (double)slopes[size / 2] / height(window, 0);
    const float edge = slopes[0];
    for (uint32_t i = 0; i < size; i++) {
        const double x = i / half - 1;
        slopes[i] =
            (float)(gain * (height(window, x + nudge) - height(window, x - nudge)) / (2 * nudge * half));
    }
    slopes[0] += edge;
    slopes[size - 1] -= edge;
}
