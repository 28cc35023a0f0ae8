/* The window is so selective that a sine's power lies in its main lobe to within the rounding of a float. So
 * its level is the lobe's sum, its frequency the lobe's centroid, and all else is distortion and noise. */
#include "state.h"

/* The window is at least this long, so that the harmonics of 20 Hz have lobes of their own. */
#define WINDOW_S 1.3
#define KAISER_BETA 20.0
#define AUDIBLE_LOW_HZ 20.0
#define AUDIBLE_HIGH_HZ 20000.0
/* A sine's bin has this many times the power around it, which no bin of noise has. */
#define LEAST_PROMINENCE 20.0

/* A tone has at least this share of the power. Anything less is a spur beside something that is not
 * steady. */
#define LEAST_SHARE 0.01
/* A float transform leaves spurs below this share of all the power, also of what lies outside the band. */
#define ROUNDING_SHARE 1e-13

/* A lobe reaches LOBE bins to each side, and the noise is sampled over FLANK bins beyond it. */
enum { LOBE = 7, FLANK = 24 };

/* Windows that are a fifth of their length apart give every sample the same weight to within 0.4 dB. */
averaging wf_tone_averaging(const wf_measure_spec *spec)
{
    const uint32_t size = wf_size_for(WINDOW_S * spec->rate);
    return (averaging){
        .size = size, .window = {.kind = WF_WINDOW_KAISER, .beta = KAISER_BETA}, .hop = size / 5.0};
}

typedef struct {
    const double *powers;
    int64_t first, last; /* Only these bins and those between them count. */
} spectrum;

static double sum_of(const spectrum *s, int64_t first, int64_t last)
{
    double sum = 0;
    for (int64_t k = MAX(first, s->first); k <= MIN(last, s->last); k++)
        sum += s->powers[k];
    return sum;
}

static double bins_in(const spectrum *s, int64_t first, int64_t last)
{
    return (double)MAX(MIN(last, s->last) - MAX(first, s->first) + 1, 0);
}

/* Returns the power in a bin beside a lobe. It takes the quieter side, since the other may hold a tone of its
 * own. */
static double noise_beside(const spectrum *s, int64_t centre, int64_t width)
{
    const int64_t below = centre - LOBE - width, above = centre + LOBE + 1;
    return fmin(sum_of(s, below, below + width - 1) / bins_in(s, below, below + width - 1),
                sum_of(s, above, above + width - 1) / bins_in(s, above, above + width - 1));
}

/* Returns the loudest bin that is the middle of a sine's lobe, or zero. */
static int64_t find_sine(const spectrum *s, int64_t first, int64_t last)
{
    const double *p = s->powers;
    int64_t best = 0;
    for (int64_t k = MAX(first, s->first); k <= MIN(last, s->last - 1); k++) {
        if (p[k] <= p[k - 1] || p[k] < p[k + 1] || (best && p[k] <= p[best]))
            continue;
        const double beside =
            fmax(sum_of(s, k - LOBE - 2, k - LOBE + 1), sum_of(s, k + LOBE - 1, k + LOBE + 2)) / 4;
        if (p[k] > LEAST_PROMINENCE * fmax(beside, 2 * noise_beside(s, k, FLANK)) && p[k] > 1e-16)
            best = k;
    }
    return best;
}

/* Measures the harmonics and the noise. Noise goes on beneath the lobes, and is taken to be as strong there
 * as beside them. */
static void measure_rest(const spectrum *band, int64_t bins, double bin, double fundamental, wf_tone *tone)
{
    const int64_t width = CLAMP((int64_t)bin - 2 * (int64_t)LOBE - 1, 1, FLANK);
    const spectrum widened = {.powers = band->powers, .last = MIN(band->last + LOBE, bins - 1)};
    double harmonics = 0, noise = 0;
    int64_t next = band->first, count = 0;
    for (; count == 0 || (double)(count + 1) * bin <= (double)band->last + 0.5; count++) {
        const int64_t centre = llround((double)(count + 1) * bin), first = MAX(centre - LOBE, next);
        const double beneath =
            fmax(noise_beside(band, centre, width), 0) * bins_in(band, first, centre + LOBE);
        const double lobe = sum_of(band, first, centre + LOBE), hidden = fmin(beneath, lobe);
        noise += sum_of(band, next, first - 1) + hidden;
        /* A harmonic at the edge of the band counts whole. */
        if (count > 0)
            harmonics += sum_of(&widened, first, centre + LOBE) - hidden;
        next = MAX(centre + LOBE + 1, next);
    }
    noise += sum_of(band, next, band->last);
    tone->thd = count > 1 ? sqrt(harmonics / fundamental) : NOT_APPLICABLE;
    tone->thd_n = sqrt((harmonics + noise) / fundamental);
    tone->snr_db = -wf_power_db(noise / fundamental);
}

static wf_tone no_tone(double low_hz, double high_hz)
{
    return (wf_tone){.hz = NOT_APPLICABLE,
                     .db = NOT_APPLICABLE,
                     .thd = NOT_APPLICABLE,
                     .thd_n = NOT_APPLICABLE,
                     .snr_db = NOT_APPLICABLE,
                     .low_hz = low_hz,
                     .high_hz = high_hz};
}

wf_tone wf_measure_tone(const wf_measure *m, uint32_t lane, wf_period period)
{
    if (!can_read(m, WF_MEASURE_TONE, lane, period))
        return no_tone(NOT_APPLICABLE, NOT_APPLICABLE);
    const average *a = &m->averages[AVERAGE_TONE];
    const double nyquist = m->spec.rate / 2, low_hz = m->spec.low_hz > 0 ? m->spec.low_hz : AUDIBLE_LOW_HZ;
    const double top_hz = m->spec.high_hz > 0 ? fmin(m->spec.high_hz, nyquist) : nyquist;
    if (low_hz > top_hz)
        return no_tone(low_hz, top_hz);
    const spectrum all = {.powers = powers_of(a, lane, period), .last = (int64_t)a->bins - 1};
    const spectrum above_dc = {.powers = all.powers, .first = LOBE, .last = all.last};
    const int64_t first = (int64_t)(low_hz / bin_width(a)), last = (int64_t)ceil(top_hz / bin_width(a));
    const int64_t peak = find_sine(&above_dc, first, last);
    if (peak == 0)
        return no_tone(low_hz, top_hz);
    double power = 0, moment = 0;
    for (int64_t k = peak - LOBE; k <= MIN(peak + LOBE, all.last); k++) {
        power += all.powers[k];
        moment += all.powers[k] * (double)k;
    }
    if (power <= LEAST_SHARE * sum_of(&all, first, last) ||
        power <= ROUNDING_SHARE * sum_of(&all, 0, all.last))
        return no_tone(low_hz, top_hz);

    wf_tone tone = {.hz = moment / power * bin_width(a),
                    .db = wf_power_db(power / a->noise_bins),
                    .low_hz = low_hz,
                    .high_hz = fmin(AUDIBLE_HIGH_HZ, nyquist)};
    if (m->spec.high_hz > 0 || tone.hz > AUDIBLE_HIGH_HZ + 1)
        tone.high_hz = top_hz;
    const spectrum band = {.powers = all.powers,
                           .first = MAX(llround(low_hz / bin_width(a)), above_dc.first),
                           .last = llround(tone.high_hz / bin_width(a))};
    measure_rest(&band, (int64_t)a->bins, moment / power, power, &tone);
    return tone;
}
