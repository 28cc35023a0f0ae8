#include <wavefall/curve.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"

wf_status wf_curve_create(size_t count, wf_curve *curve)
{
    if (!curve)
        return NULL_ARGUMENT("its result");
    *curve = (wf_curve){0};
    if (count > PTRDIFF_MAX / (4 * sizeof(float)))
        return FAIL(WF_INVALID, "a curve cannot have %zu points", count);
    float *points = malloc((2 * count + 1) * sizeof *points);
    if (!points)
        return OUT_OF_MEMORY();
    *curve = (wf_curve){.count = count, .hz = points, .db = points + count};
    return WF_OK;
}

wf_status wf_curve_copy(const wf_curve *from, wf_curve *curve)
{
    if (!curve)
        return NULL_ARGUMENT("its result");
    if (curve == from)
        return FAIL(WF_INVALID, "a curve cannot be copied onto itself");
    *curve = (wf_curve){0};
    if (!wf_curve_has_its_points(from))
        return NULL_ARGUMENT("the curve or its points");
    const wf_status status = wf_curve_create(from->count, curve);
    if (!status && from->count) {
        memcpy(curve->hz, from->hz, from->count * sizeof *from->hz);
        memcpy(curve->db, from->db, from->count * sizeof *from->db);
    }
    return status;
}

void wf_curve_free(wf_curve *curve)
{
    if (!curve)
        return;
    free(curve->hz);
    *curve = (wf_curve){0};
}

static size_t find_point(const wf_curve *curve, double hz)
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

size_t wf_curve_find(const wf_curve *curve, double hz)
{
    if (!wf_curve_has_its_points(curve))
        return 0;
    return find_point(curve, hz);
}

double wf_curve_at(const wf_curve *curve, double hz)
{
    if (!wf_curve_has_its_points(curve))
        return NOT_APPLICABLE;
    if (curve->count == 0)
        return 0;
    const size_t above = find_point(curve, hz);
    if (above == 0)
        return (double)curve->db[0];
    if (above == curve->count)
        return (double)curve->db[above - 1];
    const double low = (double)curve->hz[above - 1];
    const double share = log(hz / low) / log((double)curve->hz[above] / low);
    return (double)curve->db[above - 1] * (1 - share) + (double)curve->db[above] * share;
}
