#include <wavefall/stft.h>

#include "common.h"
#include "levels.h"

void wf_pool_levels(wf_pool pool, float *levels_db, const float *more_db, size_t count, float weight)
{
    const bool is_valid = pool < WF_POOL_COUNT && levels_db && more_db && weight >= 0;
    if (!is_valid)
        return;
    if (weight == 0)
        memmove(levels_db, more_db, count * sizeof *levels_db);
    else if (pool == WF_POOL_MAX)
        for (size_t i = 0; i < count; i++)
            levels_db[i] = MAX(levels_db[i], more_db[i]);
    else
        for (size_t i = 0; i < count; i++)
            levels_db[i] =
                decibels((weight * exp10f(levels_db[i] / 10) + exp10f(more_db[i] / 10)) / (weight + 1));
}
