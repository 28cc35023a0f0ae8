#include "peaks.h"

#include <math.h>

#define PROMINENCE_DB 12.0f
#define SCALLOPING_DB 4.0                    /* the most that a tone's bin is below it */
enum { SURROUNDINGS = 10, WIDEST_LOBE = 5 }; /* bins on each side */

/* A tone's power is the sum of its lobe and its frequency the lobe's centroid, once the weighting's slope is
 * taken out. */
static peak summit_at(const traces *t, size_t i)
{
    const wf_curve *c = t->now;
    if (i == 0 || i + 1 == c->count || c->db[i] < c->db[i - 1] || c->db[i] < c->db[i + 1] ||
        t->noise_bins == 0 || t->smoothed)
        return (peak){(double)c->hz[i], (double)c->db[i]};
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

peak peak_between(const traces *t, double low_hz, double high_hz)
{
    const wf_curve *c = t->now;
    if (c->count == 0)
        return (peak){0};
    const size_t first = wf_curve_find(c, low_hz);
    size_t best = MIN(first, c->count - 1);
    for (size_t i = first; i < c->count && (double)c->hz[i] <= high_hz; i++)
        best = c->db[i] > c->db[best] ? i : best;
    return summit_at(t, best);
}

/* Whether the trace falls far enough that way before it rises higher. */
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

uint32_t find_peaks(const traces *t, double low_hz, double high_hz, peak *peaks, uint32_t most)
{
    const wf_curve *c = t->now;
    uint32_t count = 0;
    for (size_t i = wf_curve_find(c, low_hz); i < c->count && (double)c->hz[i] <= high_hz; i++) {
        if ((count == most && (double)c->db[i] + SCALLOPING_DB <= peaks[most - 1].db) ||
            !falls_away(c, i, 1) || !falls_away(c, i, -1))
            continue;
        const peak found = summit_at(t, i);
        if (count == most && found.db <= peaks[most - 1].db)
            continue;
        uint32_t place = count < most ? count++ : most - 1;
        for (; place > 0 && peaks[place - 1].db < found.db; place--)
            peaks[place] = peaks[place - 1];
        peaks[place] = found;
    }
    return count;
}
