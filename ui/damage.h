/* The parts of a canvas that have been drawn on, to the nearest tile. */
#ifndef WF_UI_DAMAGE_H
#define WF_UI_DAMAGE_H

#include "canvas.h"

enum { DAMAGE_TILE = 8 }; /* A tile is this many pixels wide and high. */

/* A zeroed one is for an empty canvas. */
typedef struct {
    box bounds;
    int32_t columns, rows;
    int32_t first_row; /* No tile above this row is damaged. */
    uint8_t *tiles;
} damage;

/* Fits it to a canvas of this size, all of which then counts as damaged. It returns false without memory. */
bool damage_resize(damage *d, int32_t width, int32_t height);
void damage_free(damage *d);

void damage_add(damage *d, box b);

/* Adds one row of tiles that `b` touches and that were not damaged, and returns those. The result has no
 * width when all of `b` is damaged. */
box damage_add_next(damage *d, box b);

/* Returns the whole tiles that `b` touches. */
box damage_tiles_of(box b);

/* Copies the tiles that `within` touches. Both are for the same size of canvas. */
void damage_copy_within(damage *to, const damage *from, box within);

/* Removes one damaged rectangle and returns it. The rectangle has no width if none is left. */
box damage_take(damage *d);

/* Does the same for the tiles that `within` touches. */
box damage_take_within(damage *d, box within);

/* Removes all damage and returns one rectangle around it. */
box damage_take_all(damage *d);

#endif
