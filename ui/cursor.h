/* The cross-hair and what is under it. */
#ifndef WF_UI_CURSOR_H
#define WF_UI_CURSOR_H

#include "scene.h"

typedef struct {
    double hz, seconds;
    float db;
} reading;

/* False if the point is on no lane. */
bool read_at(const scene *s, box plot, int32_t gap, int32_t x, int32_t y, reading *r);

/* Draws nothing outside `plot`, or on `taken`. */
void draw_cursor(const painter *p, box plot, box taken, const scene *s, int32_t x, int32_t y);

#endif
