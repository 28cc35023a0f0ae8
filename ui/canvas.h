/* Anti-aliased drawing on plain memory, for the window and for pictures alike. */
#ifndef WF_UI_CANVAS_H
#define WF_UI_CANVAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t colour; /* It is 0xRRGGBB. */

typedef struct canvas_history canvas_history;

typedef struct {
    int32_t x, y, w, h;
} box;

typedef struct {
    uint32_t width, height;
} extent;

/* No window or picture has a longer side, in pixels. */
enum { MAX_SIDE = 16384 };

typedef struct {
    colour *pixels;
    size_t stride;           /* Each row begins this many pixels after the last. */
    box clip;                /* Nothing is drawn outside it. */
    canvas_history *history; /* It is NULL unless the canvas is shown again and again. */
} canvas;

bool box_holds(box b, int32_t x, int32_t y);
bool is_same_box(box a, box b);
bool boxes_touch(box a, box b);
box box_inset(box b, int32_t x, int32_t y);
box box_overlap(box a, box b);
box box_union(box a, box b);

/* Each removes a strip from one side of `b` and returns it. */
box cut_left(box *b, int32_t width);
box cut_right(box *b, int32_t width);
box cut_top(box *b, int32_t height);
box cut_bottom(box *b, int32_t height);

/* `opacity` is 0 to 255. */
colour mix(colour under, colour over, uint32_t opacity);

static inline colour *pixel_at(const canvas *c, int32_t x, int32_t y)
{
    return c->pixels + (size_t)y * c->stride + x;
}

/* Notes a box as drawn on, and returns its part within the clip. A window sends only such boxes, so whoever
 * writes to pixels directly calls this. */
box canvas_touch(const canvas *c, box b);

void fill(const canvas *c, box b, colour ink);
void tint(const canvas *c, box b, colour ink, uint32_t opacity);
void fill_rounded(const canvas *c, box b, float radius, colour ink, uint32_t opacity);

/* The corners are in clockwise order on the screen. */
void fill_triangle(const canvas *c, const float x[3], const float y[3], colour ink);

/* Draws a hollow rectangle, with its line inside `b`. */
void outline(const canvas *c, box b, int32_t thickness, colour ink, uint32_t opacity);

/* Draws the part of a curve that passes from height `from` to `to` within the column of pixels `x`. */
void stroke_column(const canvas *c, int32_t x, float from, float to, float thickness, colour ink,
                   uint32_t opacity);

/* `mask` holds b.w x b.h opacities. */
void stencil(const canvas *c, box b, const uint8_t *mask, colour ink);

#endif
