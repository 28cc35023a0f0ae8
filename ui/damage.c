#include "damage.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common.h"

enum { TILE = DAMAGE_TILE };

static uint8_t *tile_at(const damage *d, int32_t column, int32_t row)
{
    return d->tiles + (size_t)row * (size_t)d->columns + column;
}

bool damage_resize(damage *d, int32_t width, int32_t height)
{
    damage_free(d);
    const int32_t columns = CEIL_DIV(width, TILE), rows = CEIL_DIV(height, TILE);
    d->tiles = malloc((size_t)columns * (size_t)rows);
    if (!d->tiles)
        return false;
    d->bounds = (box){.w = width, .h = height};
    d->columns = columns;
    d->rows = rows;
    damage_add(d, d->bounds);
    return true;
}

void damage_free(damage *d)
{
    free(d->tiles);
    *d = (damage){0};
}

void damage_add(damage *d, box b)
{
    b = box_overlap(b, d->bounds);
    if (b.w == 0 || b.h == 0)
        return;
    d->first_row = MIN(d->first_row, b.y / TILE);
    const int32_t left = b.x / TILE, right = CEIL_DIV(b.x + b.w, TILE);
    for (int32_t row = b.y / TILE; row * TILE < b.y + b.h; row++)
        memset(tile_at(d, left, row), 1, (size_t)(right - left));
}

box damage_add_next(damage *d, box b)
{
    b = damage_tiles_of(box_overlap(b, d->bounds));
    for (int32_t row = b.y / TILE; row * TILE < b.y + b.h; row++) {
        uint8_t *tiles = tile_at(d, b.x / TILE, row), *end = tiles + b.w / TILE;
        uint8_t *first = memchr(tiles, 0, (size_t)(end - tiles)), *last = first;
        if (!first)
            continue;
        d->first_row = MIN(d->first_row, row);
        while (last < end && !*last)
            *last++ = 1;
        return (box){b.x + (int32_t)(first - tiles) * TILE, row * TILE, (int32_t)(last - first) * TILE, TILE};
    }
    return (box){0};
}

box damage_tiles_of(box b)
{
    if (b.w <= 0 || b.h <= 0)
        return (box){0};
    const int32_t left = b.x / TILE * TILE, top = b.y / TILE * TILE;
    return (box){left, top, CEIL_DIV(b.x + b.w, TILE) * TILE - left, CEIL_DIV(b.y + b.h, TILE) * TILE - top};
}

/* Returns the columns and rows of the tiles that a box touches. */
static box tiles_within(const damage *d, box b)
{
    b = damage_tiles_of(box_overlap(b, d->bounds));
    return (box){b.x / TILE, b.y / TILE, b.w / TILE, b.h / TILE};
}

void damage_copy_within(damage *to, const damage *from, box within)
{
    assert(to->columns == from->columns && to->rows == from->rows);
    const box tiles = tiles_within(from, within);
    to->first_row = MIN(to->first_row, tiles.y);
    for (int32_t row = tiles.y; row < tiles.y + tiles.h; row++)
        memcpy(tile_at(to, tiles.x, row), tile_at(from, tiles.x, row), (size_t)tiles.w);
}

/* Removes the rectangle whose top left tile this is, as wide and then as tall as it goes among `tiles`. */
static box take_from(damage *d, int32_t left, int32_t top, box tiles)
{
    int32_t width = 1, bottom = top;
    while (left + width < tiles.x + tiles.w && *tile_at(d, left + width, top))
        width++;
    for (; bottom < tiles.y + tiles.h && !memchr(tile_at(d, left, bottom), 0, (size_t)width); bottom++)
        memset(tile_at(d, left, bottom), 0, (size_t)width);
    return box_overlap((box){left * TILE, top * TILE, width * TILE, (bottom - top) * TILE}, d->bounds);
}

box damage_take_within(damage *d, box within)
{
    const box tiles = tiles_within(d, within);
    for (int32_t row = d->first_row; row < tiles.y + tiles.h; row++) {
        const uint8_t *start = tile_at(d, 0, row);
        if (row == d->first_row && !memchr(start, 1, (size_t)d->columns)) {
            d->first_row++;
            continue;
        }
        const uint8_t *first = row >= tiles.y ? memchr(start + tiles.x, 1, (size_t)tiles.w) : NULL;
        if (first)
            return take_from(d, (int32_t)(first - start), row, tiles);
    }
    return (box){0};
}

box damage_take(damage *d)
{
    return damage_take_within(d, d->bounds);
}

box damage_take_all(damage *d)
{
    box all = damage_take(d);
    for (box next = damage_take(d); next.w > 0; next = damage_take(d))
        all = box_union(all, next);
    return all;
}
