#include "peaks.h"

#include <math.h>

#include "common.h"

#define PROMINENCE_DB 12.0f
#define SCALLOPING_DB 4.0                    /* A tone's bin is at most this far below the tone. */
enum { SURROUNDINGS = 10, WIDEST_LOBE = 5 }; /* These are bins on each side. */

/* Returns whether the trace falls far enough that way before it rises higher. */
static bool falls_away(const wf_curve *c, size_t i, int32_t direction)
{
    for (size_t step = 1, at = i + (size_t)direction; step <= SURROUNDINGS && at < c->count;
         step++, at += (size_t)direction) {
        if (c->db[at] > c->db[i])
            return false;
        if (c->db[at] < c->db[i] - PROMINENCE_DB)
            return true;
    }
    return false;
}

static bool is_prominent(const wf_curve *c, size_t i)
{
    return falls_away(c, i, 1) && falls_away(c, i, -1);
}

/* A tone's power is the sum of its lobe and its frequency the lobe's centroid, once the weighting's slope is
 * taken out. */
static peak lobe_at(const trace *t, const wf_curve *c, size_t i)
{
    size_t first = i, last = i;
    while (first > 0 && i - first < WIDEST_LOBE && c->db[first - 1] <= c->db[first])
        first--;
    while (last + 1 < c->count && last - i < WIDEST_LOBE && c->db[last + 1] <= c->db[last])
        last++;
    double power = 0, moment = 0;
    for (size_t k = first; k <= last; k++) {
        const double share = exp10(((double)c->db[k] - wf_weighting_db(t->weighting, (double)c->hz[k])) / 10);
        power += share;
        moment += share * (double)c->hz[k];
    }
    return (peak){moment / power,
                  10 * log10(power / t->noise_bins) + wf_weighting_db(t->weighting, moment / power)};
}

/* A window's scalloping falls with the square of its noise bandwidth. A lobe that holds more power than that
 * allows is too wide for one steady tone. */
static peak peak_at(const trace *t, size_t i)
{
    const wf_curve *c = t->curve;
    const peak point = {(double)c->hz[i], (double)c->db[i]};
    if (t->noise_bins == 0 || t->is_smoothed || t->bands || !is_prominent(c, i))
        return point;
    peak lobe = lobe_at(t, c, i);
    const double scalloping_db = SCALLOPING_DB / (t->noise_bins * t->noise_bins);
    if (lobe.db - point.db > scalloping_db)
        return point;
    /* A held lobe is widened by the tone's start and end, so its place between the bins limits its level. */
    const double half_bins = 2 * (lobe.hz - point.hz) / (double)(c->hz[1] - c->hz[0]);
    if (t->is_held)
        lobe.db = fmin(lobe.db, point.db + scalloping_db * half_bins * half_bins);
    return lobe;
}

peak peak_between(const trace *t, double low_hz, double high_hz)
{
    const wf_curve *c = t->curve;
    if (c->count == 0)
        return (peak){0};
    const size_t first = wf_curve_find(c, low_hz);
    size_t best = MIN(first, c->count - 1);
    for (size_t i = first; i < c->count && (double)c->hz[i] <= high_hz; i++)
        if (c->db[i] > c->db[best])
            best = i;
    return peak_at(t, best);
}

uint32_t find_peaks(const trace *t, double low_hz, double high_hz, peak *peaks, uint32_t most)
{
    const wf_curve *c = t->curve;
    uint32_t count = 0;
    for (size_t i = wf_curve_find(c, low_hz); i < c->count && (double)c->hz[i] <= high_hz; i++) {
        if ((count == most && (double)c->db[i] + SCALLOPING_DB <= peaks[most - 1].db) || !is_prominent(c, i))
            continue;
        const peak found = peak_at(t, i);
        if (count == most && found.db <= peaks[most - 1].db)
            continue;
        count = MIN(count + 1, most);
        uint32_t place = count - 1;
        for (; place > 0 && peaks[place - 1].db < found.db; place--)
            peaks[place] = peaks[place - 1];
        peaks[place] = found;
    }
    return count;
}

double half_band(uint32_t bands)
{
    return pow(10, 0.15 / bands);
}

peak read_at_cursor(const trace *t, double hz, double low_hz, double high_hz)
{
    const wf_curve *c = t->curve;
    if (c->count < 2)
        return (peak){0};
    if (t->bands)
        return peak_at(t, MIN(wf_curve_find(c, hz / half_band(t->bands)), c->count - 1));
    const double bin_hz = (double)(c->hz[1] - c->hz[0]);
    peak prominent;
    if (!t->is_smoothed &&
        find_peaks(t, fmin(low_hz, hz - bin_hz), fmax(high_hz, hz + bin_hz), &prominent, 1))
        return prominent;
    return (peak){hz, wf_curve_at(c, hz)};
}
