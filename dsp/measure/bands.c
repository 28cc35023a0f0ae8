/* Octave bands are sums over the bins of several averages, called tiers, whose windows get shorter as the
 * frequency rises. The gains that weight and calibrate those bins are made here too, and so are the
 * trace's. */
#include <stdlib.h>
#include <string.h>

#include "state.h"

#define LOWEST_HZ 20.0
#define OCTAVE 0.3 /* An octave is this many decades in IEC 61260. */
/* A band has at least this many bins, so that a tone at its centre stays within it. */
#define BINS_IN_A_BAND 6.0
/* The longest window is at least this long, or the slope of the A curve would show at 20 Hz. */
#define SHORTEST_S 1.3
#define CROSSOVER_HZ 200.0 /* The second tier takes over in the octave above this. */
#define TIER_RATIO 8.0

enum { DC_BINS = 2 }; /* A constant offset spreads over this many bins. */

/* Returns the centre of band `n`, which counts from 1 kHz. With an even number of bands in an octave, 1 kHz
 * is an edge and not a centre. */
static double band_hz(uint32_t per_octave, double n)
{
    return 1000 * exp10(OCTAVE * (n + (per_octave % 2 ? 0 : 0.5)) / per_octave);
}

static int32_t band_holding(uint32_t per_octave, double hz)
{
    return (int32_t)lround(log10(hz / band_hz(per_octave, 0)) / OCTAVE * per_octave);
}

/* The shortest window serves only to make recent readings quick. */
uint32_t wf_tier_count(const wf_measure_spec *spec)
{
    return spec->memory_s > 0 ? TIERS : TIERS - 1;
}

/* Hann windows a third of their length apart give every sample the same weight. */
averaging wf_tier_averaging(const wf_measure_spec *spec, uint32_t tier)
{
    const double narrowest_hz = LOWEST_HZ * OCTAVE * M_LN10 / spec->bands_per_octave;
    const uint32_t size =
        wf_size_for(spec->rate * fmax(BINS_IN_A_BAND / narrowest_hz, SHORTEST_S) / pow(TIER_RATIO, tier));
    return (averaging){.size = size, .window = {.kind = WF_WINDOW_HANN}, .hop = size / 3.0};
}

/* Returns how far a tier has taken over from the one before. It does so gradually, so no tone is counted
 * twice or missed. */
static double crossover_share(const wf_measure *m, uint32_t tier, double hz)
{
    if (tier == 0 || tier == wf_tier_count(&m->spec))
        return tier == 0;
    const double octaves = log2(hz / (CROSSOVER_HZ * pow(TIER_RATIO, tier - 1)));
    return pow(sin(M_PI / 2 * CLAMP(octaves, 0, 1)), 2);
}

/* Returns the factor for the power in a bin of a tier or of the trace. */
static double bin_gain(const wf_measure *m, uint32_t index, size_t bin, wf_weighting weighting,
                       const wf_curve *response)
{
    const average *a = &m->averages[index];
    const double hz = (double)bin * bin_width(a);
    double share = 1;
    if (index < TIERS)
        share = (crossover_share(m, index, hz) - crossover_share(m, index + 1, hz)) / a->noise_bins;
    if (share <= 0)
        return 0;
    return share * exp10((wf_weighting_db(weighting, hz) - wf_curve_at(response, hz)) / 10);
}

static wf_status weigh_lane(wf_measure *m, uint32_t index, uint32_t lane)
{
    const size_t bins = m->averages[index].bins;
    const wf_curve *response = &m->lane[lane].calibration.response;
    float **gains = &m->lane[lane].gains[index];
    if (!*gains)
        *gains = malloc(bins * sizeof **gains);
    if (!*gains)
        return OUT_OF_MEMORY();
    if (lane > 0 && wf_is_same_curve(response, &m->lane[lane - 1].calibration.response))
        memcpy(*gains, m->lane[lane - 1].gains[index], bins * sizeof **gains);
    else
        for (size_t k = 0; k < bins; k++)
            (*gains)[k] = (float)bin_gain(m, index, k, m->spec.weighting, response);
    return WF_OK;
}

wf_status wf_weigh_bins(wf_measure *m)
{
    wf_status status = WF_OK;
    for (uint32_t index = 0; index < AVERAGES; index++) {
        const bool is_weighted = m->averages[index].stft && (index < TIERS || index == AVERAGE_TRACE);
        for (uint32_t lane = 0; is_weighted && !status && lane < m->lanes; lane++)
            status = weigh_lane(m, index, lane);
    }
    return status;
}

double wf_band_power(const wf_measure *m, uint32_t lane, wf_period period, wf_weighting weighting,
                     const wf_curve *response)
{
    double power = 0;
    for (uint32_t tier = 0; tier < wf_tier_count(&m->spec); tier++) {
        const average *a = &m->averages[tier];
        for (size_t k = DC_BINS; a->has_frames && k < a->bins; k++)
            power += powers_of(a, lane, period)[k] * bin_gain(m, tier, k, weighting, response);
    }
    return power;
}

/* A bin counts by how much of its width lies between the frequencies. */
static double integrate(const average *a, const double *powers, const float *gains, double low_hz,
                        double high_hz)
{
    const double low = low_hz / bin_width(a), high = fmin(high_hz / bin_width(a), (double)a->bins - 1);
    double sum = 0;
    for (size_t k = (size_t)lround(low); (double)k - 0.5 < high; k++)
        sum +=
            powers[k] * (double)gains[k] * fmax(fmin((double)k + 0.5, high) - fmax((double)k - 0.5, low), 0);
    return sum;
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
    if (!bands)
        return NULL_ARGUMENT("its result");
    *bands = (wf_curve){0};
    wf_status status = wf_check_reading(m, WF_MEASURE_BANDS, "bands", lane, period);
    if (status)
        return status;
    const uint32_t per_octave = m->spec.bands_per_octave;
    const int32_t first = band_holding(per_octave, LOWEST_HZ);
    status = wf_curve_create(count_bands(m, per_octave), bands);
    const lane_state *state = &m->lane[lane];
    for (size_t i = 0; i < bands->count; i++) {
        const double n = first + (double)i;
        double power = 0;
        for (uint32_t tier = 0; tier < wf_tier_count(&m->spec); tier++) {
            const average *a = &m->averages[tier];
            power += integrate(a, powers_of(a, lane, period), state->gains[tier],
                               band_hz(per_octave, n - 0.5), band_hz(per_octave, n + 0.5));
        }
        bands->hz[i] = (float)band_hz(per_octave, n);
        bands->db[i] = (float)(wf_power_db(power) + state->calibration.offset_db);
    }
    return status;
}
