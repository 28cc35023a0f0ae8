#include "side_spectrum.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "waterfall_levels.h"

enum { LINE_OPACITY = 200, PREFETCH_ROWS = 8, TALL_ROWS = 1440 };

static ticks axis_ticks(const painter *p, int32_t width, const shades *range)
{
    return level_ticks((double)range->low_db, (double)range->high_db, (double)px(p, 42) / width);
}

void draw_side_spectrum_axis(const painter *p, box b, const shades *range)
{
    const ticks t = axis_ticks(p, b.w, range);
    draw_horizontal_axis(p, b, &t);
}

/* Fills in the levels and returns what they are, unless that goes without saying. */
static const char *choose_levels(const side_spectrum *s, float *levels_db)
{
    const waterfall *w = s->waterfall;
    const geometry *g = &w->geometry;
    if (s->mean_db) {
        memcpy(levels_db, s->mean_db, sizeof *levels_db * g->lanes * g->rows);
        return "Average";
    }
    if (s->column < 0) {
        waterfall_loudest(w, levels_db);
        return "Loudest";
    }
    waterfall_column(w, (uint32_t)s->column, levels_db);
    return "";
}

/* Draws the grid, and notes how it looks, so that a row's background can be put back. */
static void draw_background(const painter *p, box b, const side_spectrum *s, drawn_side_spectrum *drawn)
{
    const geometry *g = &s->waterfall->geometry;
    const ticks levels = axis_ticks(p, b.w, s->shades), none = {0};
    for (int32_t x = 0; x < b.w; x++) {
        drawn->plain[SIDE_FILLED][x] =
            mix(theme.well, shade_at(s->shades, ((float)x + 0.5f) / (float)b.w), 220);
        drawn->plain[SIDE_GRID_LINE][x] = theme.panel;
    }
    painter one_row = *p;
    one_row.canvas =
        (canvas){.pixels = drawn->plain[SIDE_EMPTY], .stride = (size_t)b.w, .clip = {.w = b.w, .h = 1}};
    draw_grid(&one_row, one_row.canvas.clip, &levels, &none);
    for (size_t kind = 0; kind < SIDE_PIXEL_KINDS; kind++)
        for (int32_t x = 0; x < b.w; x++)
            drawn->covered[kind][x] = mix(drawn->plain[kind][x], theme.ink, LINE_OPACITY);
    int32_t plain_x = 0;
    while (plain_x < b.w - 1 && drawn->plain[SIDE_EMPTY][plain_x] != theme.well)
        plain_x++;

    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        const box area = lane_box(b, g->lanes, lane, lane_gap(p, b, g->lanes));
        const ticks frequencies = lane_ticks(p, &g->axis, s->tuning, area.h);
        draw_grid(p, area, &levels, &frequencies);
        for (int32_t y = area.y; y < area.y + area.h; y++) {
            drawn->rows[y - b.y].left = drawn->rows[y - b.y].right = 0;
            drawn->rows[y - b.y].has_grid_line = *pixel_at(&p->canvas, b.x + plain_x, y) != theme.well;
        }
    }
}

/* Within one row, the trace is filled up to `length`, and its line covers from `left` to `right`. */
typedef struct {
    float length, left, right;
} trace_row;

/* Copies colours from `from` up to `to`, which are the filled ones before `filled` and the empty ones after.
 */
static void copy_span(colour *row, colour (*colours)[WIDEST_SIDE], size_t empty_kind, int32_t from,
                      int32_t filled, int32_t to)
{
    filled = CLAMP(filled, from, to);
    memcpy(row + from, colours[SIDE_FILLED] + from, (size_t)(filled - from) * sizeof *row);
    memcpy(row + filled, colours[empty_kind] + filled, (size_t)(to - filled) * sizeof *row);
}

static void draw_line_end(colour *row, int32_t x, trace_row trace)
{
    const float covered = MIN(trace.right, (float)x + 1) - MAX(trace.left, (float)x);
    row[x] = mix(row[x], theme.ink, (uint32_t)(covered * LINE_OPACITY));
}

/* Returns the pixels that it has drawn. */
static box draw_row(const painter *p, box b, int32_t y, trace_row trace, drawn_side_spectrum *drawn)
{
    const int32_t left = CLAMP((int32_t)trace.left, 0, b.w),
                  right = CLAMP((int32_t)ceilf(trace.right), 0, b.w);
    const int32_t from = MIN(left, drawn->rows[y - b.y].left), to = MAX(right, drawn->rows[y - b.y].right);
    const size_t empty_kind = drawn->rows[y - b.y].has_grid_line ? SIDE_GRID_LINE : SIDE_EMPTY;
    drawn->rows[y - b.y].left = (int16_t)left;
    drawn->rows[y - b.y].right = (int16_t)right;
    colour *row = pixel_at(&p->canvas, b.x, y);
    copy_span(row, drawn->plain, empty_kind, from, (int32_t)trace.length, to);
    if (right > left)
        draw_line_end(row, left, trace);
    if (right > left + 1) {
        draw_line_end(row, right - 1, trace);
        copy_span(row, drawn->covered, empty_kind, left + 1, (int32_t)trace.length, right - 1);
    }
    return (box){b.x + from, y, to - from, 1};
}

static void draw_lane(const painter *p, box b, box lane, const side_spectrum *s, size_t first_row,
                      const float *levels_db, drawn_side_spectrum *drawn)
{
    const geometry *g = &s->waterfall->geometry;
    const float gain = (float)b.w / (s->shades->high_db - s->shades->low_db);
    float below = 0, at = 0, above = 0; /* These are the lengths of three neighbouring rows. */
    box changed = {0};
    for (int32_t y = -2; y < lane.h; y++) {
        const uint32_t row = (uint32_t)CLAMP(y + 1, 0, lane.h - 1) * g->rows / (uint32_t)lane.h;
        const float length =
            (levels_db[first_row + row] + s->shades->raised_db[first_row + row] - s->shades->low_db) * gain;
        below = at;
        at = above;
        above = CLAMP(length, -2.0f, (float)b.w);
        if (y < 0)
            continue;
        const float enters = (below + at) / 2, leaves = (at + above) / 2;
        const trace_row trace = {.length = at,
                                 .left = MIN(MIN(enters, leaves), at) - p->scale / 2,
                                 .right = MAX(MAX(enters, leaves), at) + p->scale / 2};
        const int32_t ahead = lane.y + MAX(lane.h - 1 - y - PREFETCH_ROWS, 0);
        __builtin_prefetch(pixel_at(&p->canvas, b.x + MIN(drawn->rows[ahead - b.y].left, b.w - 1), ahead),
                           true);
        const box row_changed = draw_row(p, b, lane.y + lane.h - 1 - y, trace, drawn);
        changed = changed.h == 0 ? row_changed : box_union(changed, row_changed);
        if (row_changed.y % DAMAGE_TILE == 0 || row_changed.y == lane.y) {
            canvas_touch(&p->canvas, changed);
            changed = (box){0};
        }
    }
}

bool side_spectrum_can_rest(drawn_side_spectrum *drawn, box b)
{
    drawn->has_rested = drawn->is_valid && b.h > TALL_ROWS && !drawn->has_rested;
    return drawn->has_rested;
}

void draw_side_spectrum(const painter *p, box b, const side_spectrum *s, drawn_side_spectrum *drawn)
{
    const geometry *g = &s->waterfall->geometry;
    b.w = MIN(b.w, WIDEST_SIDE);
    assert(b.h <= WF_MAX_ROWS);
    if (g->lanes == 0) {
        fill(&p->canvas, b, theme.well);
        drawn->is_valid = false;
        return;
    }
    float levels_db[WF_MAX_ROWS]; /* The lanes share the window's height. */
    const char *meaning = choose_levels(s, levels_db);
    if (!drawn->is_valid)
        draw_background(p, b, s, drawn);
    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        const box area = lane_box(b, g->lanes, lane, lane_gap(p, b, g->lanes));
        if (area.h > 0)
            draw_lane(p, b, area, s, (size_t)lane * g->rows, levels_db, drawn);
    }
    if (*meaning)
        draw_chip(p, b, ALIGN_RIGHT, theme.dim, meaning);
    drawn->is_valid = !*meaning && !s->tuning.shown; /* The chip and the tuner lie on top of it. */
}
