#include "waterfall.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"
#include "pages.h"
#include "theme.h"

static size_t slot_of(const waterfall *w, int64_t column)
{
    return ring_slot(column, w->geometry.width);
}

static size_t column_size(const geometry *g)
{
    return (size_t)g->lanes * g->rows;
}

static level *levels_in(const waterfall *w, size_t slot)
{
    return w->levels + slot * column_size(&w->geometry);
}

const level *waterfall_levels_at(const waterfall *w, uint32_t x)
{
    const int64_t column = w->right - w->geometry.width + x;
    const size_t slot = slot_of(w, column);
    return w->held[slot] == column ? levels_in(w, slot) : NULL;
}

double waterfall_seconds(const waterfall *w, double x)
{
    return w->geometry.start_s + ((double)(w->right - w->geometry.width) + x) * w->geometry.column_s;
}

double waterfall_x(const waterfall *w, double seconds)
{
    const geometry *g = &w->geometry;
    const double x = (seconds - g->start_s) / g->column_s - (double)(w->right - g->width);
    return x > -1e6 ? fmin(x, 1e6) : -1e6;
}

/* For each level of a fresh column, finds its place in an old one, or -1 if it had none. */
static void map_rows(const geometry *fresh, const geometry *old, int32_t *sources)
{
    for (uint32_t row = 0; row < fresh->rows; row++) {
        const double position =
            wf_axis_position(&old->axis, wf_axis_hz(&fresh->axis, (row + 0.5) / fresh->rows));
        const bool was_in_view = position >= 0.0 && position < 1.0;
        for (uint32_t lane = 0; lane < fresh->lanes; lane++)
            sources[lane * fresh->rows + row] =
                was_in_view
                    ? (int32_t)(MIN(lane, old->lanes - 1) * old->rows + (uint32_t)(position * old->rows))
                    : -1;
    }
}

static void stretch(const waterfall *to, const waterfall *from)
{
    const geometry *fresh = &to->geometry, *old = &from->geometry;
    int32_t *sources = calloc(column_size(fresh), sizeof *sources);
    if (!sources)
        return;
    map_rows(fresh, old, sources);
    for (uint32_t x = 0; x < fresh->width; x++) {
        const int64_t column =
            (int64_t)floor((waterfall_seconds(to, x + 0.5) - old->start_s) / old->column_s);
        const size_t old_slot = slot_of(from, column), slot = slot_of(to, to->right + x);
        if (from->held[old_slot] != column)
            continue;
        to->held[slot] = to->right - fresh->width + x;
        for (uint32_t lane = 0; lane < MIN(fresh->lanes, old->lanes); lane++)
            to->pitches[slot * fresh->lanes + lane] = from->pitches[old_slot * old->lanes + lane];
        const level *source = levels_in(from, old_slot);
        level *target = levels_in(to, slot);
        for (size_t i = 0; i < column_size(fresh); i++)
            target[i] = sources[i] < 0 ? 0 : source[sources[i]];
    }
    free(sources);
}

bool waterfall_reshape(waterfall *w, const geometry *g, int64_t right)
{
    const size_t slot_bytes =
        sizeof *w->held + sizeof *w->stamps + (sizeof *w->pitches + sizeof *w->levels * g->rows) * g->lanes;
    waterfall made = {
        .geometry = *g, .right = right, .stamp = w->stamp + 1, .held = allocate_image(g->width * slot_bytes)};
    if (!made.held) {
        waterfall_clear(w);
        return false;
    }
    made.stamps = (uint64_t *)(made.held + g->width);
    made.pitches = (float *)(made.stamps + g->width);
    made.levels = (level *)(made.pitches + (size_t)g->width * g->lanes);
    for (uint32_t slot = 0; slot < g->width; slot++) {
        made.held[slot] = INT64_MIN;
        made.stamps[slot] = made.stamp;
    }
    if (w->levels)
        stretch(&made, w);
    waterfall_clear(w);
    *w = made;
    return true;
}

void waterfall_clear(waterfall *w)
{
    free(w->held);
    *w = (waterfall){.stamp = w->stamp};
}

VECTORISED static void convert_levels(level *restrict levels, const float *restrict levels_db, size_t count)
{
    for (size_t i = 0; i < count; i++)
        levels[i] = level_of(levels_db[i]);
}

void waterfall_put(waterfall *w, int64_t first, size_t count, const float *levels_db)
{
    w->stamp++;
    for (int64_t column = first; column < first + (int64_t)count; column++) {
        const size_t slot = slot_of(w, column);
        convert_levels(levels_in(w, slot), levels_db, column_size(&w->geometry));
        w->stamps[slot] = w->stamp;
        w->held[slot] = column;
    }
}

float waterfall_db(const waterfall *w, uint32_t x, uint32_t lane, uint32_t row)
{
    const level *levels = waterfall_levels_at(w, x);
    return db_of(levels ? levels[lane * w->geometry.rows + row] : 0);
}

void waterfall_column(const waterfall *w, uint32_t x, float *levels_db)
{
    const level *levels = waterfall_levels_at(w, x);
    for (size_t i = 0; i < column_size(&w->geometry); i++)
        levels_db[i] = db_of(levels ? levels[i] : 0);
}

void waterfall_put_pitch(waterfall *w, int64_t column, const float *hz)
{
    float *pitches = w->pitches + slot_of(w, column) * w->geometry.lanes;
    for (uint32_t lane = 0; lane < w->geometry.lanes; lane++)
        if (!isnan(hz[lane]))
            pitches[lane] = hz[lane];
}

float waterfall_pitch(const waterfall *w, uint32_t x, uint32_t lane)
{
    const int64_t column = w->right - w->geometry.width + x;
    return w->held[slot_of(w, column)] == column ? w->pitches[slot_of(w, column) * w->geometry.lanes + lane]
                                                 : 0;
}

typedef struct {
    const waterfall *waterfall;
    const shades *shades;
    int32_t gap;
} waterfall_picture;

/* Levels lie in columns and pixels in rows, so they are painted in blocks that keep both in the cache. */
enum { BLOCK_WIDTH = 64, PREFETCH_ROWS = 8 };

/* Paints `part` of the lane that fills `area`. The part is at most BLOCK_WIDTH wide. */
static void paint_block(const canvas *c, const waterfall_picture *picture, uint32_t lane, box area, box part)
{
    static level blank[WF_MAX_ROWS];
    const geometry *g = &picture->waterfall->geometry;
    const level *columns[BLOCK_WIDTH];
    float most_db = 0;
    for (int32_t x = 0; x < part.w; x++) {
        const level *levels = waterfall_levels_at(picture->waterfall, (uint32_t)(part.x - area.x + x));
        columns[x] = levels ? levels + (size_t)lane * g->rows : blank;
    }
    for (int32_t y = part.y; y < part.y + part.h; y++) {
        const uint32_t height = (uint32_t)(area.y + area.h - 1 - y);
        const uint32_t row = g->rows == (uint32_t)area.h ? height : height * g->rows / (uint32_t)area.h;
        const float raised_db = picture->shades->raised_db[lane * g->rows + row];
        const colour *colours = shades_of(picture->shades, raised_db);
        most_db = MAX(most_db, raised_db);
        colour *restrict pixels = pixel_at(c, part.x, y);
        __builtin_prefetch(pixel_at(c, part.x, MIN(y + PREFETCH_ROWS, part.y + part.h - 1)), true);
#pragma GCC unroll 4
        for (int32_t x = 0; x < part.w; x++)
            pixels[x] = colours[columns[x][row]];
    }
    /* Raising a row can lift even silence into the range, but a blank column stays dark. */
    for (int32_t x = 0; x < part.w; x++)
        if (columns[x] == blank && shades_of(picture->shades, most_db)[0] != picture->shades->ramp[0])
            fill(c, (box){part.x + x, part.y, 1, part.h}, picture->shades->ramp[0]);
}

static void paint_waterfall(const void *context, const canvas *c, box plot)
{
    waterfall_picture picture;
    memcpy(&picture, context, sizeof picture);
    const uint32_t lanes = picture.waterfall->geometry.lanes;
    if (lanes > 1)
        fill(c, plot, theme.background);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        const box area = lane_box(plot, lanes, lane, picture.gap);
        box seen = box_overlap(area, c->clip);
        while (seen.w > 0 && seen.h > 0)
            paint_block(c, &picture, lane, area, cut_left(&seen, MIN(seen.w, BLOCK_WIDTH)));
    }
}

void draw_waterfall(const canvas *c, box plot, int32_t gap, const waterfall *w, const shades *s)
{
    const waterfall_picture argument = {.waterfall = w, .shades = s, .gap = gap};
    scrolling_picture picture = {.area = plot,
                                 .right = w->right,
                                 .version = s->serial,
                                 .stamp = w->stamp,
                                 .stamps = w->stamps,
                                 .paint = paint_waterfall};
    _Static_assert(sizeof argument <= sizeof picture.argument, "the picture has room for its argument");
    memcpy(picture.argument, &argument, sizeof argument);
    draw_scrolling(c, &picture);
}
