/* The bandwidth is the highest frequency above which the spectrum falls steeply and stays down. That fall is
 * called the cliff. */
#include <stdlib.h>

#include "state.h"

#define CLIFF_DB 15.0 /* A cliff falls at least this far. */
#define EDGE_DB 6.0   /* The edge lies this far below the top of the cliff. */
#define TONES_DB 60.0 /* A narrow line that is this far below the loudest bin is a spur, and not content. */
#define DEEPEST_DB 130.0
#define SLOPE_SHARE 0.02 /* A cliff may be as wide as this share of the spectrum. */

enum { MEDIAN_REACH = 7 };

averaging wf_bandwidth_averaging(const wf_measure_spec *spec)
{
    return (averaging){.size = spec->size,
                       .window = {.kind = WF_WINDOW_KAISER, .beta = 14},
                       .hop = spec->size / 2.0,
                       .geometric = true};
}

static double median_around(const double *levels_db, size_t bins, size_t centre)
{
    double sorted[2 * MEDIAN_REACH + 1];
    size_t count = 0;
    for (size_t k = centre - MIN(centre, MEDIAN_REACH); k < MIN(centre + MEDIAN_REACH + 1, bins); k++) {
        size_t i = count;
        count++;
        for (; i > 0 && sorted[i - 1] > levels_db[k]; i--)
            sorted[i] = sorted[i - 1];
        sorted[i] = levels_db[k];
    }
    return count ? sorted[count / 2] : 0;
}

/* Writes the level of the loudest content from each bin up. Content is broad, or else a strong tone. */
static void find_ceiling(const double *levels_db, size_t bins, double *ceiling)
{
    double loudest = (double)WF_FLOOR_DB;
    for (size_t k = 0; k < bins; k++)
        loudest = fmax(loudest, levels_db[k]);
    double highest = loudest - DEEPEST_DB;
    for (size_t above = bins; above > 0; above--) {
        const size_t k = above - 1;
        const double median = median_around(levels_db, bins, k);
        const bool is_tone = levels_db[k] > loudest - TONES_DB && levels_db[k] > median + CLIFF_DB;
        highest = fmax(highest, is_tone ? levels_db[k] : median);
        ceiling[k] = highest;
    }
}

static wf_bandwidth find_cliff(const average *a, const double *ceiling)
{
    const size_t bins = a->bins, slope = MAX((size_t)(SLOPE_SHARE * (double)bins), 3);
    size_t foot = bins - 1, top = foot - slope;
    while (top > 0 && ceiling[top] - ceiling[foot] < CLIFF_DB) {
        top--;
        foot--;
    }
    /* The top moves down in frequency to where the ceiling levels off. */
    while (top > 0 && foot - top < 3 * slope && ceiling[top - MIN(top, slope / 4 + 1)] - ceiling[top] > 2)
        top--;
    if (ceiling[top] - ceiling[foot] < CLIFF_DB)
        return (wf_bandwidth){.hz = a->spec.rate / 2};
    size_t edge = top;
    while (ceiling[edge + 1] > ceiling[top] - EDGE_DB)
        edge++;
    return (wf_bandwidth){.hz = (double)edge * bin_width(a),
                          .drop_db = ceiling[top] - ceiling[MIN(edge + slope, bins - 1)]};
}

wf_bandwidth wf_measure_bandwidth(const wf_measure *m, uint32_t lane)
{
    const wf_bandwidth none = {.hz = NOT_APPLICABLE, .drop_db = NOT_APPLICABLE};
    if (!can_read(m, WF_MEASURE_BANDWIDTH, lane, WF_OVERALL))
        return none;
    const average *a = &m->averages[AVERAGE_BANDWIDTH];
    if (a->counts[lane] == 0)
        return none;
    double *ceiling = calloc(a->bins, sizeof *ceiling);
    if (!ceiling)
        return none;
    find_ceiling(powers_of(a, lane, WF_OVERALL), a->bins, ceiling);
    const wf_bandwidth found = find_cliff(a, ceiling);
    free(ceiling);
    return found;
}
