#include "shades.h"

#include "colormaps.h"
#include "common.h"

const char *const colormap_names[COLORMAPS] = {"magma", "inferno", "viridis", "turbo", "gray"};

static bool is_inverted(colormap map)
{
    return map == MAP_GRAY && theme.kind == THEME_LIGHT;
}

const theme_colours *overlay_theme(colormap map)
{
    return theme_of(is_inverted(map) ? THEME_LIGHT : THEME_DARK);
}

colour colormap_colour(colormap map, uint32_t step, uint32_t steps)
{
    static const uint32_t *const knots[] = {magma_knots, inferno_knots, viridis_knots, turbo_knots};
    if (is_inverted(map))
        step = steps - 1 - step;
    if (map == MAP_GRAY)
        return (step * 255 + steps / 2 - 1) / (steps - 1) * 0x010101;
    const uint32_t spans = COUNT(magma_knots) - 1, position = step * spans * 255 / (steps - 1);
    const uint32_t knot = MIN(position / 255, spans - 1);
    return mix(knots[map][knot], knots[map][knot + 1], position - 255 * knot);
}

void shades_set(shades *s, colormap map, uint32_t steps, double low_db, double high_db)
{
    s->serial++;
    s->low_db = (float)low_db;
    s->high_db = (float)high_db;
    s->overlay = overlay_theme(map);
    for (uint32_t step = 0; step < steps; step++)
        s->ramp[step] = colormap_colour(map, step, steps);
    const float top = (float)(steps - 1), gain = top / (s->high_db - s->low_db);
    for (uint32_t l = 0; l < COUNT(s->of); l++) {
        const float step = (db_of((level)l) - MOST_TILT_DB - s->low_db) * gain;
        s->of[l] = s->ramp[(uint32_t)(CLAMP(step, 0.0f, top) + 0.5f)];
    }
}

colour shade_at(const shades *s, float fraction)
{
    return shades_of(s, 0)[level_of(s->low_db + fraction * (s->high_db - s->low_db))];
}
