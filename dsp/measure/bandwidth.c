/* The highest frequency above which the spectrum falls off a cliff and stays down. */
#include <stdlib.h>

#include "parts.h"

#define CLIFF_DB 15.0
#define EDGE_DB 6.0   /* below the top of the cliff */
#define TONES_DB 60.0 /* below the loudest bin: narrow lines that are weaker are spurs, not content */
#define DEEPEST_DB 130.0
#define SLOPE_SHARE 0.02 /* of the frequencies, is how wide the cliff may be */

enum { MEDIAN_REACH = 7 };

averaging wf_bandwidth_averaging(const wf_measure_spec *spec)
{
    return (averaging){spec->size, {WF_WINDOW_KAISER, 14}, spec->size / 2.0, .geometric = true};
}

static double median_around(const double *levels_db, size_t bins, size_t centre)
{
    double sorted[2 * MEDIAN_REACH + 1];
    size_t count = 0;
    for (size_t k = centre - MIN(centre, MEDIAN_REACH); k < MIN(centre + MEDIAN_REACH + 1, bins); k++) {
        size_t i = count++;
        for (; i > 0 && sorted[i - 1] > levels_db[k]; i--)
            sorted[i] = sorted[i - 1];
        sorted[i] = levels_db[k];
    }
    return count ? sorted[count / 2] : 0;
}

wf_bandwidth wf_measure_bandwidth(const wf_measure *m, uint32_t lane)
{
    const average *a = &m->averages[AVERAGE_BANDWIDTH];
    const double *levels_db = powers_of(a, lane, WF_OVERALL);
    const size_t bins = a->bins, slope = MAX((size_t)(SLOPE_SHARE * (double)bins), 3);
    double *ceiling =
        a->counts[lane] > 0 ? calloc(bins, sizeof *ceiling) : NULL; /* the loudest content from each bin up */
    if (!ceiling)
        return (wf_bandwidth){NOT_APPLICABLE, NOT_APPLICABLE};
    double loudest = (double)WF_FLOOR_DB;
    for (size_t k = 0; k < bins; k++)
        loudest = fmax(loudest, levels_db[k]);
    double highest = loudest - DEEPEST_DB;
    for (size_t k = bins; k-- > 0;)
        ceiling[k] = highest =
            fmax(highest, levels_db[k] > loudest - TONES_DB &&
                                  levels_db[k] > median_around(levels_db, bins, k) + CLIFF_DB
                              ? levels_db[k]
                              : median_around(levels_db, bins, k));

    size_t foot = bins - 1, top = foot - slope;
    while (top > 0 && ceiling[top] - ceiling[foot] < CLIFF_DB)
        top--, foot--;
    while (top > 0 && foot - top < 3 * slope &&
           ceiling[top - MIN(top, slope / 4 + 1)] - ceiling[top] > 2) /* up to where it levels off */
        top--;
    wf_bandwidth found = {m->spec.rate / 2, 0};
    if (ceiling[top] - ceiling[foot] >= CLIFF_DB) {
        size_t edge = top;
        while (ceiling[edge + 1] > ceiling[top] - EDGE_DB)
            edge++;
        found =
            (wf_bandwidth){(double)edge * bin_width(a), ceiling[top] - ceiling[MIN(edge + slope, bins - 1)]};
    }
    free(ceiling);
    return found;
}
