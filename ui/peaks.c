#include "peaks.h"

#include <math.h>
#include <stdbool.h>

#include "common.h"

#define PROMINENCE_DB 12.0f
enum { SURROUNDINGS = 10 }; /* bins on each side */

static peak summit_at(const wf_curve *c, size_t i)
{
    if (i == 0 || i + 1 == c->count)
        return (peak){(double)c->hz[i], (double)c->db[i]};
    const wf_summit top = wf_summit_of(c->db[i - 1], c->db[i], c->db[i + 1]);
    return (peak){(double)c->hz[i] + (double)(top.offset * (c->hz[i + 1] - c->hz[i - 1]) / 2),
                  (double)top.height};
}

peak peak_between(const wf_curve *c, double low_hz, double high_hz)
{
    if (c->count == 0)
        return (peak){0};
    const size_t first = wf_curve_find(c, low_hz);
    size_t best = MIN(first, c->count - 1);
    for (size_t i = first; i < c->count && (double)c->hz[i] <= high_hz; i++)
        best = c->db[i] > c->db[best] ? i : best;
    return summit_at(c, best);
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

uint32_t find_peaks(const wf_curve *c, double low_hz, double high_hz, peak *peaks, uint32_t most)
{
    uint32_t count = 0;
    for (size_t i = wf_curve_find(c, low_hz); i < c->count && (double)c->hz[i] <= high_hz; i++) {
        if ((count == most && (double)c->db[i] <= peaks[most - 1].db) || !falls_away(c, i, 1) ||
            !falls_away(c, i, -1))
            continue;
        const peak found = summit_at(c, i);
        uint32_t place = count < most ? count++ : most - 1;
        for (; place > 0 && peaks[place - 1].db < found.db; place--)
            peaks[place] = peaks[place - 1];
        peaks[place] = found;
    }
    return count;
}
