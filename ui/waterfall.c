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

/* The pixels from `x` up to at most `end` that are all blank, or all not, and lie side by side in the ring.
 */
static uint32_t run_from(const waterfall *w, uint32_t x, uint32_t end, bool *blank)
{
    const int64_t column = w->right - w->geometry.width + x;
    const size_t slot = slot_of(w, column), most = MIN(w->geometry.width - slot, end - x);
    uint32_t run = 1;
    *blank = w->held[slot] != column;
    while (run < most && (w->held[slot + run] != column + run) == *blank)
        run++;
    return run;
}

static level *row_of(const waterfall *w, uint32_t lane, uint32_t row)
{
    return w->levels + ((size_t)lane * w->geometry.rows + row) * w->geometry.width;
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

static void stretch(const waterfall *to, const waterfall *from)
{
    const geometry *fresh = &to->geometry, *old = &from->geometry;
    int32_t *sources = malloc(fresh->width * sizeof *sources); /* by slot; negative where there was nothing */
    for (uint32_t x = 0; sources && x < fresh->width; x++) {
        const int64_t column =
            (int64_t)floor((waterfall_seconds(to, x + 0.5) - old->start_s) / old->column_s);
        const bool held = from->held[slot_of(from, column)] == column;
        sources[slot_of(to, to->right + x)] = held ? (int32_t)slot_of(from, column) : -1;
        if (held)
            to->held[slot_of(to, to->right + x)] = to->right - fresh->width + x;
        for (uint32_t lane = 0; held && lane < MIN(fresh->lanes, old->lanes); lane++)
            to->pitches[slot_of(to, to->right + x) * fresh->lanes + lane] =
                from->pitches[slot_of(from, column) * old->lanes + lane];
    }
    for (uint32_t row = 0; sources && row < fresh->rows; row++) {
        const double position =
            wf_axis_position(&old->axis, wf_axis_hz(&fresh->axis, (row + 0.5) / fresh->rows));
        for (uint32_t lane = 0; lane < fresh->lanes && position >= 0.0 && position < 1.0; lane++) {
            const level *source = row_of(from, MIN(lane, old->lanes - 1), (uint32_t)(position * old->rows));
            level *target = row_of(to, lane, row);
            for (uint32_t slot = 0; slot < fresh->width; slot++)
                target[slot] = sources[slot] < 0 ? 0 : source[sources[slot]];
        }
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

/* Columns `first` up to `end`, whose levels are `step` apart. A few at a time, so that both sides stay in
 * cache. */
static void store(waterfall *w, int64_t first, int64_t end, const float *levels_db, size_t step)
{
    const geometry *g = &w->geometry;
    for (int64_t column = first; column < end;) {
        const size_t slot = slot_of(w, column), run = MIN(MIN((size_t)(end - column), g->width - slot), 32);
        const float *source = levels_db + (size_t)(column - first) * step;
        for (size_t row = 0; row < (size_t)g->lanes * g->rows; row++)
            for (size_t i = 0; i < run; i++)
                w->levels[row * g->width + slot + i] = level_of(source[i * step + row]);
        w->stamp++;
        for (size_t i = 0; i < run; i++) {
            w->stamps[slot + i] = w->stamp;
            w->held[slot + i] = column++;
        }
    }
}

void waterfall_put(waterfall *w, int64_t first, size_t count, const float *levels_db)
{
    store(w, first, first + (int64_t)count, levels_db, (size_t)w->geometry.lanes * w->geometry.rows);
}

void waterfall_repeat(waterfall *w, int64_t first, size_t count, const float *levels_db)
{
    store(w, first, first + (int64_t)count, levels_db, 0);
}

float waterfall_db(const waterfall *w, uint32_t x, uint32_t lane, uint32_t row)
{
    const int64_t column = w->right - w->geometry.width + x;
    return db_of(w->held[slot_of(w, column)] == column ? row_of(w, lane, row)[slot_of(w, column)] : 0);
}

void waterfall_column(const waterfall *w, uint32_t x, float *levels_db)
{
    const geometry *g = &w->geometry;
    const int64_t column = w->right - g->width + x;
    const size_t slot = slot_of(w, column);
    const bool is_held = w->held[slot] == column;
    for (uint32_t row = 0; row < g->lanes * g->rows; row++)
        levels_db[row] = db_of(is_held ? row_of(w, 0, row)[slot] : 0);
}

void waterfall_put_pitch(waterfall *w, int64_t column, const float *hz)
{
    float *pitches = w->pitches + slot_of(w, column) * w->geometry.lanes;
    for (uint32_t lane = 0; lane < w->geometry.lanes; lane++)
        pitches[lane] = isnan(hz[lane]) ? pitches[lane] : hz[lane];
}

float waterfall_pitch(const waterfall *w, uint32_t x, uint32_t lane)
{
    const int64_t column = w->right - w->geometry.width + x;
    return w->held[slot_of(w, column)] == column ? w->pitches[slot_of(w, column) * w->geometry.lanes + lane]
                                                 : 0;
}

float tilt_at(const shades *s, const geometry *g, uint32_t row)
{
    const float raised =
        s->tilt_db == 0 ? 0 : s->tilt_db * (float)log2(wf_axis_hz(&g->axis, (row + 0.5) / g->rows) / 1000);
    return CLAMP(raised, -MOST_TILT_DB, MOST_TILT_DB);
}

/* From the loudest level down to where the quietest fifth begins, which is usually in the noise. */
bool waterfall_fit(const waterfall *w, const shades *s, int32_t *low_db, int32_t *high_db)
{
    enum { STEPS = (LEVELS + 2 * TILT_LEVELS) / 100 + 1, NARROWEST = 30, WIDEST = 120 };
    const geometry *g = &w->geometry;
    size_t counts[STEPS] = {0}, total = 0;
    bool blank;
    for (uint32_t x = 0, run; x < g->width; x += run) {
        run = run_from(w, x, g->width, &blank);
        for (uint32_t row = 0; !blank && row < g->lanes * g->rows; row++) {
            const level *levels = row_of(w, 0, row) + slot_of(w, w->right + x);
            const int32_t shift = TILT_LEVELS + (int32_t)(100 * tilt_at(s, g, row % g->rows));
            for (uint32_t i = 0; i < run; i++)
                counts[(levels[i] + shift) / 100] += levels[i] > 0;
        }
    }
    int32_t top = STEPS - 1;
    while (top > 0 && counts[top] == 0)
        top--;
    int32_t bottom = MAX(top - WIDEST, 0);
    for (int32_t step = bottom; step <= top; step++)
        total += counts[step];
    for (size_t below = 0; bottom < top && below + counts[bottom] < total / 5;)
        below += counts[bottom++];
    const int32_t floor_db = (int32_t)WF_FLOOR_DB, zero = MOST_TILT_DB - floor_db;
    *high_db = CLAMP(top + 1 - zero, floor_db + NARROWEST, 120);
    *low_db = CLAMP(bottom - zero, floor_db, *high_db - NARROWEST);
    return total > 0;
}

void waterfall_loudest(const waterfall *w, float *levels_db)
{
    const geometry *g = &w->geometry;
    for (uint32_t row = 0; row < g->lanes * g->rows; row++)
        levels_db[row] = db_of(0);
    bool blank;
    for (uint32_t x = 0, run; x < g->width; x += run) {
        run = run_from(w, x, g->width, &blank);
        for (uint32_t row = 0; !blank && row < g->lanes * g->rows; row++) {
            const level *levels = row_of(w, 0, row) + slot_of(w, w->right + x);
            int16_t loudest = 0; /* signed, for which every processor has a vector maximum */
            for (uint32_t i = 0; i < run; i++)
                loudest = (int16_t)MAX(loudest, (int16_t)levels[i]);
            levels_db[row] = fmaxf(levels_db[row], db_of((level)loudest));
        }
    }
}

static void colour_run(colour *restrict pixels, const level *restrict levels, size_t count,
                       const colour *colours)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        pixels[i] = colours[levels[i]];
}

typedef struct {
    const waterfall *waterfall;
    const shades *shades;
    int32_t gap;
} waterfall_picture;

/* Paints the part of a lane that lies within `part`, whose columns begin at `slot` and lie side by side. */
static void paint_lane(const canvas *c, const waterfall_picture *picture, uint32_t lane, box area, box part,
                       size_t slot)
{
    const waterfall *w = picture->waterfall;
    const geometry *g = &w->geometry;
    for (int32_t y = part.y; y < part.y + part.h; y++) {
        const uint32_t height = (uint32_t)(area.y + area.h - 1 - y);
        const uint32_t row = g->rows == (uint32_t)area.h ? height : height * g->rows / (uint32_t)area.h;
        colour_run(pixel_at(c, part.x, y), row_of(w, lane, row) + slot, (size_t)part.w,
                   shades_of(picture->shades, tilt_at(picture->shades, g, row)));
    }
}

static void paint_waterfall(const void *context, const canvas *c, box plot)
{
    waterfall_picture argument;
    const waterfall_picture *picture = memcpy(&argument, context, sizeof argument);
    const waterfall *w = picture->waterfall;
    const box seen = box_overlap(plot, c->clip);
    if (w->geometry.lanes > 1)
        fill(c, seen, BACKGROUND);
    for (int32_t x = seen.x, run; x < seen.x + seen.w; x += run) {
        bool blank;
        run = (int32_t)run_from(w, (uint32_t)(x - plot.x), (uint32_t)(seen.x + seen.w - plot.x), &blank);
        for (uint32_t lane = 0; lane < w->geometry.lanes; lane++) {
            const box area = lane_box(plot, w->geometry.lanes, lane, picture->gap);
            const box part = box_overlap(area, (box){x, seen.y, run, seen.h});
            if (blank)
                fill(c, part, picture->shades->ramp[0]);
            else
                paint_lane(c, picture, lane, area, part, slot_of(w, w->right + x - plot.x));
        }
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
