/* What follows weighting and calibration: the level, octave bands and the trace. */
#include <stdlib.h>

#include "parts.h"

const char *const wf_weighting_names[WF_WEIGHTING_COUNT] = {"z", "a", "c"};

#define LOWEST_HZ 20.0
#define OCTAVE 0.3         /* in decades, as IEC 61260 has it */
#define BINS_IN_A_BAND 6.0 /* at least, so that a tone at its centre stays within it */
#define SHORTEST_S 1.3     /* of the longest window, or the slope of the A curve would show at 20 Hz */
#define HANDOVER_HZ 200.0  /* the second tier takes over in the octave above this */
#define TIER_RATIO 8.0
#define DC_BINS 1.5 /* that a constant spreads over */

static double unnormalised(wf_weighting weighting, double hz)
{
    const double f2 = hz * hz, low = 20.598997, high = 12194.217, a_low = 107.65265, a_high = 737.86223;
    const double c = f2 / ((f2 + low * low) * (f2 + high * high));
    return weighting == WF_WEIGHTING_C ? c : c * f2 / sqrt((f2 + a_low * a_low) * (f2 + a_high * a_high));
}

double wf_weighting_db(wf_weighting weighting, double hz)
{
    return weighting == WF_WEIGHTING_Z
               ? 0
               : 20 * log10(unnormalised(weighting, hz) / unnormalised(weighting, 1000));
}

/* Band `n` counts from 1 kHz. With an even number to the octave, that is an edge and not a centre. */
static double band_hz(uint32_t per_octave, double n)
{
    return 1000 * exp10(OCTAVE * (n + (per_octave % 2 ? 0 : 0.5)) / per_octave);
}

static int32_t band_holding(uint32_t per_octave, double hz)
{
    return (int32_t)lround(log10(hz / band_hz(per_octave, 0)) / OCTAVE * per_octave);
}

/* Hann windows a third of their length apart give every sample the same weight. */
averaging wf_tier_averaging(const wf_measure_spec *spec, uint32_t tier)
{
    const double narrowest_hz = LOWEST_HZ * OCTAVE * M_LN10 / spec->bands_per_octave;
    const uint32_t size =
        wf_size_for(spec->rate * fmax(BINS_IN_A_BAND / narrowest_hz, SHORTEST_S) / pow(TIER_RATIO, tier));
    return (averaging){size, {.kind = WF_WINDOW_HANN}, size / 3.0, .edges = true};
}

/* How far a tier has taken over from the one before. It does so gradually, so no tone is counted twice or
 * missed. */
static double taken_over(uint32_t tier, double hz)
{
    if (tier == 0 || tier == TIERS)
        return tier == 0;
    const double octaves = log2(hz / (HANDOVER_HZ * pow(TIER_RATIO, tier - 1)));
    return pow(sin(M_PI / 2 * CLAMP(octaves, 0, 1)), 2);
}

wf_status wf_weigh_bins(wf_measure *m)
{
    for (uint32_t i = 0; i < AVERAGES; i++) {
        const average *a = &m->averages[i];
        if (!a->stft || (i >= TIERS && i != AVERAGE_TRACE))
            continue;
        if (!m->gains[i] && !(m->gains[i] = malloc(a->bins * sizeof *m->gains[i])))
            return OUT_OF_MEMORY();
        for (size_t k = 0; k < a->bins; k++) {
            const double hz = (double)k * bin_width(a);
            const double share = i < TIERS ? (taken_over(i, hz) - taken_over(i + 1, hz)) / a->noise_bins : 1;
            m->gains[i][k] = share > 0 ? (float)(share * exp10((wf_weighting_db(m->spec.weighting, hz) -
                                                                wf_curve_at(&m->spec.response, hz)) /
                                                               10))
                                       : 0;
        }
    }
    return WF_OK;
}

/* A bin counts by how much of its width lies between the frequencies. */
static double integrate(const average *a, const double *powers, const float *gains, double low_hz,
                        double high_hz)
{
    const double low = low_hz / bin_width(a), high = fmin(high_hz / bin_width(a), (double)a->bins - 1);
    double sum = 0;
    for (size_t k = (size_t)lround(low); (double)k - 0.5 < high; k++)
        sum += powers[k] * (gains ? (double)gains[k] : 1) *
               fmax(fmin((double)k + 0.5, high) - fmax((double)k - 0.5, low), 0);
    return sum;
}

/* The mean of the frames within the audio, as if it went on; its ends would otherwise smear a steady sound.
 * If the ends hold more than that `smear` could explain, or less than their share, every sample counts alike
 * instead. */
static double tier_power(const wf_measure *m, uint32_t tier, uint32_t lane, wf_period period,
                         const double edges_hz[2], double smear)
{
    const average *a = &m->averages[tier];
    const double *means = powers_of(a, lane, period), *ends = a->edges + lane * a->bins;
    const double within = integrate(a, means, m->gains[tier], edges_hz[0], edges_hz[1]);
    if (period == WF_RECENT || a->length == 0)
        return within;
    const double inner = (double)a->frames * a->how.hop / (double)a->length,
                 outer = a->how.hop / (double)a->length;
    const double plain = integrate(a, means, NULL, edges_hz[0], edges_hz[1]);
    const double all = inner * plain + outer * integrate(a, ends, NULL, edges_hz[0], edges_hz[1]);
    const bool steady = all > 0.95 * plain && all <= 1.05 * plain + smear;
    return steady ? within
                  : inner * within + outer * integrate(a, ends, m->gains[tier], edges_hz[0], edges_hz[1]);
}

/* Returns the sum of the bands, and puts each in `levels_db`. Without that, the outer ones take in all
 * beyond them but DC. */
static double sum_bands(const wf_measure *m, uint32_t lane, wf_period period, uint32_t per_octave,
                        int32_t first, size_t count, float *levels_db)
{
    double total = 0, smears[TIERS];
    for (uint32_t tier = 0; tier < TIERS; tier++)
        smears[tier] = 0.03 * integrate(&m->averages[tier], powers_of(&m->averages[tier], lane, period), NULL,
                                        0, m->spec.rate);
    for (size_t i = 0; i < count; i++) {
        const double n = first + (double)i;
        const double edges_hz[] = {
            !levels_db && i == 0 ? fmin(DC_BINS * bin_width(&m->averages[0]), LOWEST_HZ / 2)
                                 : band_hz(per_octave, n - 0.5),
            !levels_db && i + 1 == count ? m->spec.rate : band_hz(per_octave, n + 0.5)};
        double power = 0;
        for (uint32_t tier = 0; tier < TIERS; tier++)
            power += tier_power(m, tier, lane, period, edges_hz, smears[tier]);
        if (levels_db)
            levels_db[i] = (float)(wf_power_db(power) + m->spec.offset_db);
        total += power;
    }
    return total;
}

static size_t count_bands(const wf_measure *m, uint32_t per_octave)
{
    size_t count = 0;
    while (band_hz(per_octave, band_holding(per_octave, LOWEST_HZ) + (double)count) < m->spec.rate / 2)
        count++;
    return count;
}

wf_status wf_measure_bands(const wf_measure *m, uint32_t lane, wf_period period, wf_curve *bands)
{
    const uint32_t per_octave = m->spec.bands_per_octave;
    const int32_t first = band_holding(per_octave, LOWEST_HZ);
    const wf_status status = wf_curve_create(count_bands(m, per_octave), bands);
    for (size_t i = 0; i < bands->count; i++)
        bands->hz[i] = (float)band_hz(per_octave, first + (double)i);
    sum_bands(m, lane, period, per_octave, first, bands->count, bands->db);
    return status;
}

double wf_measure_level(const wf_measure *m, uint32_t lane, wf_period period)
{
    const wf_measure_spec *spec = &m->spec;
    const lane_state *state = &m->lane[lane];
    const double samples = (double)state->meter.samples;
    if (period == WF_OVERALL && samples > 0 && !spec->weighting && !spec->response.count)
        return wf_power_db(2 * fmax(state->meter.energy / samples - pow(state->sum / samples, 2), 0)) +
               spec->offset_db;
    if (m->averages[0].frames == 0)
        return NOT_APPLICABLE;
    const size_t thirds = count_bands(m, 3);
    return wf_power_db(sum_bands(m, lane, period, 3, band_holding(3, LOWEST_HZ), MAX(thirds, 1), NULL)) +
           spec->offset_db;
}

double wf_measure_noise_bins(const wf_measure *m)
{
    return m->averages[AVERAGE_TRACE].noise_bins;
}

/* The sums are of a tree's nodes. A running sum would lose a quiet treble in the rounding of a loud bass. */
static double sum_between(const double *tree, size_t count, size_t from, size_t to)
{
    double sum = 0;
    for (from += count, to += count; from < to; from = (from + 1) / 2, to /= 2)
        sum += (from % 2 ? tree[from] : 0) + (to % 2 ? tree[to - 1] : 0);
    return sum;
}

wf_status wf_measure_trace(const wf_measure *m, uint32_t lane, wf_period period, uint32_t per_octave,
                           bool density, wf_curve *trace)
{
    const average *a = &m->averages[AVERAGE_TRACE];
    const size_t bins = a->bins;
    double *tree = malloc(2 * bins * sizeof *tree);
    *trace = (wf_curve){0};
    if (!tree || wf_curve_create(a->frames ? bins - 2 : 0, trace)) {
        free(tree);
        return OUT_OF_MEMORY();
    }
    for (size_t k = 0; k < bins; k++)
        tree[bins + k] = powers_of(a, lane, period)[k] * (double)m->gains[AVERAGE_TRACE][k] /
                         (density ? a->noise_bins * bin_width(a) : 1);
    for (size_t node = bins - 1; per_octave && node > 0; node--)
        tree[node] = tree[2 * node] + tree[2 * node + 1];
    const double half_width = per_octave ? exp2(0.5 / per_octave) : 1;
    for (size_t k = 1; k <= trace->count; k++) {
        const size_t from = (size_t)lround((double)k / half_width),
                     to = MIN((size_t)lround((double)k * half_width) + 1, bins);
        trace->hz[k - 1] = (float)((double)k * bin_width(a));
        trace->db[k - 1] =
            (float)(wf_power_db(sum_between(tree, bins, from, to) / (double)(to - from)) + m->spec.offset_db);
    }
    free(tree);
    return WF_OK;
}
