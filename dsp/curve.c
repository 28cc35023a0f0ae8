#include <wavefall/curve.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "failure.h"

wf_status wf_curve_create(size_t count, wf_curve *curve)
{
    float *points = malloc((2 * count + 1) * sizeof *points);
    *curve = points ? (wf_curve){count, points, points + count} : (wf_curve){0};
    return points ? WF_OK : OUT_OF_MEMORY();
}

wf_status wf_curve_copy(const wf_curve *from, wf_curve *curve)
{
    const wf_status status = wf_curve_create(from->count, curve);
    if (!status && from->count) {
        memcpy(curve->hz, from->hz, from->count * sizeof *from->hz);
        memcpy(curve->db, from->db, from->count * sizeof *from->db);
    }
    return status;
}

void wf_curve_free(wf_curve *curve)
{
    free(curve->hz);
    *curve = (wf_curve){0};
}

size_t wf_curve_find(const wf_curve *curve, double hz)
{
    size_t low = 0, high = curve->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if ((double)curve->hz[middle] < hz)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double wf_curve_at(const wf_curve *curve, double hz)
{
    const size_t above = wf_curve_find(curve, hz);
    if (above == 0 || above == curve->count)
        return curve->count ? (double)curve->db[above - (above > 0)] : 0;
    const double low = (double)curve->hz[above - 1],
                 share = log(hz / low) / log((double)curve->hz[above] / low);
    return (double)curve->db[above - 1] * (1 - share) + (double)curve->db[above] * share;
}
