#include "spectrum.h"

#include <math.h>
#include <string.h>

#include <wavefall/stft.h>

#include "axes.h"

enum { WIDEST = 1024 };

static ticks axis_ticks(const painter *p, int32_t width, const shades *range)
{
    return level_ticks((double)range->low_db, (double)range->high_db, (double)px(p, 42) / width);
}

void draw_spectrum_axis(const painter *p, box b, const shades *range)
{
    const ticks t = axis_ticks(p, b.w, range);
    draw_horizontal_axis(p, b, &t);
}

/* Fills in the levels and returns what they are, unless that goes without saying. */
static const char *choose_levels(const scene *s, int32_t x, float *levels_db)
{
    const waterfall *w = &s->waterfall;
    const geometry *g = &w->geometry;
    if (s->selection.average && !s->playing) {
        memcpy(levels_db, s->selection.average, sizeof *levels_db * g->lanes * g->rows);
        return "Average";
    }
    if (x < 0) {
        waterfall_loudest(w, levels_db);
        return "Loudest";
    }
    for (uint32_t row = 0; row < g->lanes * g->rows; row++)
        levels_db[row] = waterfall_db(w, (uint32_t)x, 0, row);
    return "";
}

/* A line `thickness` wide that passes from `from` to `to` within one row. */
static void draw_stroke(colour *row, int32_t width, float from, float to, float thickness)
{
    const float left = fminf(from, to) - thickness / 2, right = fmaxf(from, to) + thickness / 2;
    for (int32_t x = MAX((int32_t)left, 0); x < width && (float)x < right; x++) {
        const float covered = fminf(right, (float)x + 1) - fmaxf(left, (float)x);
        row[x] = mix(row[x], BRIGHT, (uint32_t)(covered * 200));
    }
}

static void draw_lane(const painter *p, box b, const scene *s, const float *levels_db, const colour *fills)
{
    const uint32_t rows = s->waterfall.geometry.rows;
    const float gain = (float)b.w / (s->shades.high_db - s->shades.low_db);
    float lengths[3] = {0}; /* of the rows below, at and above y */
    for (int32_t y = -2; y < b.h; y++) {
        const uint32_t above = (uint32_t)CLAMP(y + 1, 0, b.h - 1) * rows / (uint32_t)b.h;
        const float length =
            (levels_db[above] + tilt_at(&s->shades, &s->waterfall.geometry, above) - s->shades.low_db) * gain;
        memmove(lengths, lengths + 1, 2 * sizeof *lengths);
        lengths[2] = CLAMP(length, -2.0f, (float)b.w);
        if (y < 0)
            continue;
        colour *row = pixel_at(&p->canvas, b.x, b.y + b.h - 1 - y);
        const float enters = (lengths[0] + lengths[1]) / 2, leaves = (lengths[1] + lengths[2]) / 2;
        memcpy(row, fills, (size_t)fmaxf(lengths[1], 0) * sizeof *row);
        draw_stroke(row, b.w, fminf(fminf(enters, leaves), lengths[1]),
                    fmaxf(fmaxf(enters, leaves), lengths[1]), p->scale);
    }
}

void draw_spectrum(const painter *p, box b, const scene *s, int32_t x)
{
    const geometry *g = &s->waterfall.geometry;
    const ticks levels = axis_ticks(p, b.w, &s->shades);
    colour fills[WIDEST];
    b.w = MIN(b.w, WIDEST);
    for (int32_t i = 0; i < b.w; i++)
        fills[i] = mix(WELL, shade_at(&s->shades, ((float)i + 0.5f) / (float)b.w), 220);
    if (g->lanes == 0) {
        fill(&p->canvas, b, WELL);
        return;
    }
    float levels_db[WF_MAX_ROWS] = {0}; /* the lanes share the window's height */
    const char *meaning = choose_levels(s, x, levels_db);

    const int32_t gap = lane_gap(p, b, g->lanes);
    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        const box area = lane_box(b, g->lanes, lane, gap);
        const ticks frequencies = lane_ticks(p, &g->axis, s->tuning, area.h);
        draw_grid(p, area, &levels, &frequencies);
        draw_lane(p, area, s, levels_db + (size_t)lane * g->rows, fills);
    }
    if (*meaning)
        draw_chip(p, b, ALIGN_RIGHT, DIM, meaning);
}
