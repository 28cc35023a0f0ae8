#include "waterfall_levels.h"

#include <assert.h>

#include "common.h"

enum { JUDGED_COLUMNS = 160 };

VECTORISED static void keep_louder(level *restrict loudest, const level *restrict levels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        loudest[i] = MAX(loudest[i], levels[i]);
}

void waterfall_loudest(const waterfall *w, float *levels_db)
{
    const size_t count = waterfall_column_size(w);
    level loudest[WF_MAX_ROWS] = {0};
    assert(count <= COUNT(loudest));
    for (uint32_t x = 0; x < w->geometry.width; x++) {
        const level *levels = waterfall_levels_at(w, x);
        if (levels)
            keep_louder(loudest, levels, count);
    }
    for (size_t i = 0; i < count; i++)
        levels_db[i] = db_of(loudest[i]);
}

/* Picks columns evenly among those that are drawn, and returns how many. */
static size_t pick_columns(const waterfall *w, const level *picked[JUDGED_COLUMNS])
{
    const uint32_t width = w->geometry.width;
    uint32_t first = 0;
    while (first < width && !waterfall_levels_at(w, first))
        first++;
    const uint32_t tried = MIN(width - first, JUDGED_COLUMNS);
    size_t count = 0;
    for (uint32_t i = 0; i < tried; i++) {
        const level *levels = waterfall_levels_at(w, first + i * (width - first) / tried);
        if (levels)
            picked[count++] = levels;
    }
    return count;
}

VECTORISED static void count_below(uint16_t *restrict counts, const level *restrict levels,
                                   const level *restrict limits, size_t count)
{
    for (size_t i = 0; i < count; i++)
        counts[i] = (uint16_t)(counts[i] + (levels[i] < limits[i]));
}

/* The quantiles of all rows are found together, a bit at a time from the highest. */
void waterfall_quantile(const waterfall *w, double share, float *levels_db)
{
    const level *picked[JUDGED_COLUMNS];
    const size_t columns = pick_columns(w, picked), count = waterfall_column_size(w);
    const size_t most_below = (size_t)(share * (double)columns);
    level found[WF_MAX_ROWS] = {0};
    assert(count <= COUNT(found));
    for (level bit = LEVELS / 2; bit > 0 && columns > 0; bit /= 2) {
        uint16_t below[WF_MAX_ROWS];
        for (size_t i = 0; i < count; i++) {
            found[i] |= bit;
            below[i] = 0;
        }
        for (size_t column = 0; column < columns; column++)
            count_below(below, picked[column], found, count);
        for (size_t i = 0; i < count; i++)
            if (below[i] > most_below)
                found[i] ^= bit;
    }
    for (size_t i = 0; i < count; i++)
        levels_db[i] = db_of(found[i]);
}
