/* The trace is the mean spectrum at the FFT size and window that the spec chose. */
#include <stdlib.h>

#include "state.h"

/* Every sample gets about the same weight if the windows are a quarter of their length apart. The more
 * selective windows have to be a ninth of their length apart for that. */
averaging wf_trace_averaging(const wf_measure_spec *spec)
{
    const wf_window_kind kind = spec->window.kind;
    const bool is_wide = kind == WF_WINDOW_HANN || kind == WF_WINDOW_HAMMING || kind == WF_WINDOW_RECTANGULAR;
    return (averaging){.size = spec->size, .window = spec->window, .hop = spec->size / (is_wide ? 4.0 : 9.0)};
}

double wf_measure_noise_bins(const wf_measure *m)
{
    if (!can_read(m, WF_MEASURE_TRACE, 0, WF_OVERALL))
        return 0;
    return m->averages[AVERAGE_TRACE].noise_bins;
}

/* Returns the sum of the leaves from `from` up to `to` of a tree, each of whose nodes is the sum of its two
 * children. A running sum would lose a quiet treble in the rounding of a loud bass. */
static double sum_between(const double *tree, size_t count, size_t from, size_t to)
{
    double sum = 0;
    for (from += count, to += count; from < to; from = (from + 1) / 2, to /= 2) {
        if (from % 2)
            sum += tree[from];
        if (to % 2)
            sum += tree[to - 1];
    }
    return sum;
}

wf_status wf_measure_trace(const wf_measure *m, uint32_t lane, wf_period period, uint32_t per_octave,
                           bool density, wf_curve *trace)
{
    if (!trace)
        return NULL_ARGUMENT("its result");
    *trace = (wf_curve){0};
    wf_status status = wf_check_reading(m, WF_MEASURE_TRACE, "trace", lane, period);
    if (status)
        return status;
    const average *a = &m->averages[AVERAGE_TRACE];
    const size_t bins = a->bins;
    double *tree = malloc(2 * bins * sizeof *tree);
    if (!tree)
        return OUT_OF_MEMORY();
    status = wf_curve_create(a->has_frames ? bins - 2 : 0, trace);
    if (status) {
        free(tree);
        return status;
    }
    for (size_t k = 0; k < bins; k++)
        tree[bins + k] = powers_of(a, lane, period)[k] * (double)m->lane[lane].gains[AVERAGE_TRACE][k] /
                         (density ? a->noise_bins * bin_width(a) : 1);
    for (size_t node = bins - 1; per_octave && node > 0; node--)
        tree[node] = tree[2 * node] + tree[2 * node + 1];
    const double half_width = per_octave ? exp2(0.5 / per_octave) : 1;
    for (size_t k = 1; k <= trace->count; k++) {
        const size_t from = (size_t)lround((double)k / half_width),
                     to = MIN((size_t)lround((double)k * half_width) + 1, bins);
        trace->hz[k - 1] = (float)((double)k * bin_width(a));
        trace->db[k - 1] = (float)(wf_power_db(sum_between(tree, bins, from, to) / (double)(to - from)) +
                                   m->lane[lane].calibration.offset_db);
    }
    free(tree);
    return WF_OK;
}
