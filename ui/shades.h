/* Turns levels into colours. */
#ifndef WF_UI_SHADES_H
#define WF_UI_SHADES_H

#include <wavefall/stft.h>

#include "theme.h"

typedef enum { MAP_MAGMA, MAP_INFERNO, MAP_VIRIDIS, MAP_TURBO, MAP_GRAY, COLORMAPS } colormap;

extern const char *const colormap_names[COLORMAPS];

/* Returns one of `steps` colours that are spread evenly over the map. In the light theme, grey runs from
 * white to black. */
colour colormap_colour(colormap map, uint32_t step, uint32_t steps);

/* Returns the theme whose colours stand out on the map's low end. */
const theme_colours *overlay_theme(colormap map);

/* A level in hundredths of a decibel above the floor. */
typedef uint16_t level;

/* Silence stays below the usual range even when it is tilted up as far as anything is. Whitening can raise a
 * row further, until the floor is at 0 dB. */
enum { LEVELS = 32768, MOST_TILT_DB = 72, MOST_RAISE_DB = 200, TILT_LEVELS = 100 * MOST_TILT_DB };

static inline level level_of(float db)
{
    const float steps = (db - WF_FLOOR_DB) * 100.0f + 0.5f;
    return (level)(steps < 0.0f ? 0.0f : steps > LEVELS - 1 ? LEVELS - 1 : steps);
}

static inline float db_of(level l)
{
    return (float)l / 100.0f + WF_FLOOR_DB;
}

typedef struct {
    uint32_t serial;              /* It changes whenever the colours do. */
    const theme_colours *overlay; /* What is drawn over these colours stands out in this theme. */
    float low_db, high_db;
    float raised_db[WF_MAX_ROWS]; /* Each row of each lane is shown this much louder. */
    colour ramp[256];             /* It has as many colours as were asked for. */
    colour of[TILT_LEVELS + LEVELS + 100 * MOST_RAISE_DB];
} shades;

/* Spreads `steps` colours of the map evenly from `low_db` to `high_db`. */
void shades_set(shades *s, colormap map, uint32_t steps, double low_db, double high_db);

/* Returns the colour of each level, when it is shown that much louder. */
static inline const colour *shades_of(const shades *s, float raised_db)
{
    return s->of + TILT_LEVELS + (int32_t)(100 * raised_db);
}

/* Returns the colour `fraction` of the way through the range. */
colour shade_at(const shades *s, float fraction);

#endif
