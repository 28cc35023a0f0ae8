#include "canvas.h"

#include <math.h>

#include "common.h"
#include "scrolling.h"

bool box_holds(box b, int32_t x, int32_t y)
{
    return x >= b.x && x < b.x + b.w && y >= b.y && y < b.y + b.h;
}

bool is_same_box(box a, box b)
{
    return a.x == b.x && a.y == b.y && a.w == b.w && a.h == b.h;
}

box box_inset(box b, int32_t x, int32_t y)
{
    return (box){b.x + x, b.y + y, b.w - 2 * x, b.h - 2 * y};
}

box box_overlap(box a, box b)
{
    const int32_t x = MAX(a.x, b.x), y = MAX(a.y, b.y);
    return (box){x, y, MAX(MIN(a.x + a.w, b.x + b.w) - x, 0), MAX(MIN(a.y + a.h, b.y + b.h) - y, 0)};
}

bool boxes_touch(box a, box b)
{
    const box both = box_overlap(a, b);
    return both.w > 0 && both.h > 0;
}

box box_union(box a, box b)
{
    const int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (box){x, y, MAX(a.x + a.w, b.x + b.w) - x, MAX(a.y + a.h, b.y + b.h) - y};
}

box cut_left(box *b, int32_t width)
{
    b->x += width;
    b->w -= width;
    return (box){b->x - width, b->y, width, b->h};
}

box cut_right(box *b, int32_t width)
{
    b->w -= width;
    return (box){b->x + b->w, b->y, width, b->h};
}

box cut_top(box *b, int32_t height)
{
    b->y += height;
    b->h -= height;
    return (box){b->x, b->y - height, b->w, height};
}

box cut_bottom(box *b, int32_t height)
{
    b->h -= height;
    return (box){b->x, b->y + b->h, b->w, height};
}

colour mix(colour under, colour over, uint32_t opacity)
{
    const uint32_t a = opacity + (opacity >> 7); /* This runs from 0 to 256. */
    const uint32_t red_blue = (over & 0xff00ff) * a + (under & 0xff00ff) * (256 - a) + 0x800080;
    const uint32_t green = (over & 0xff00) * a + (under & 0xff00) * (256 - a) + 0x8000;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

box canvas_touch(const canvas *c, box b)
{
    b = box_overlap(b, c->clip);
    if (c->history)
        canvas_history_touch(c, b);
    return b;
}

VECTORISED void fill(const canvas *c, box b, colour ink)
{
    b = canvas_touch(c, b);
    for (int32_t y = b.y; y < b.y + b.h; y++) {
        colour *row = pixel_at(c, b.x, y);
        for (int32_t x = 0; x < b.w; x++)
            row[x] = ink;
    }
}

void tint(const canvas *c, box b, colour ink, uint32_t opacity)
{
    b = canvas_touch(c, b);
    for (int32_t y = b.y; y < b.y + b.h; y++) {
        colour *row = pixel_at(c, b.x, y);
        for (int32_t x = 0; x < b.w; x++)
            row[x] = mix(row[x], ink, opacity);
    }
}

/* Paints a pixel whose centre is `depth` inside an edge. */
static void cover(const canvas *c, int32_t x, int32_t y, float depth, colour ink, uint32_t opacity)
{
    if (depth > -0.5f && box_holds(c->clip, x, y))
        *pixel_at(c, x, y) =
            mix(*pixel_at(c, x, y), ink, (uint32_t)(MIN(depth + 0.5f, 1.0f) * (float)opacity));
}

void fill_rounded(const canvas *c, box b, float radius, colour ink, uint32_t opacity)
{
    const int32_t corner = MIN((int32_t)ceilf(radius), MIN(b.w, b.h) / 2);
    radius = MIN(radius, (float)corner);
    canvas_touch(c, b);
    tint(c, box_inset(b, 0, corner), ink, opacity);
    tint(c, (box){b.x + corner, b.y, b.w - 2 * corner, corner}, ink, opacity);
    tint(c, (box){b.x + corner, b.y + b.h - corner, b.w - 2 * corner, corner}, ink, opacity);
    for (int32_t y = 0; y < corner; y++) {
        for (int32_t x = 0; x < corner; x++) {
            const float depth = radius - hypotf(radius - (float)x - 0.5f, radius - (float)y - 0.5f);
            for (int32_t i = 0; i < 4; i++)
                cover(c, i % 2 ? b.x + b.w - 1 - x : b.x + x, i / 2 ? b.y + b.h - 1 - y : b.y + y, depth, ink,
                      opacity);
        }
    }
}

void fill_triangle(const canvas *c, const float x[3], const float y[3], colour ink)
{
    const int32_t left = (int32_t)fminf(fminf(x[0], x[1]), x[2]),
                  right = (int32_t)fmaxf(fmaxf(x[0], x[1]), x[2]);
    const int32_t top = (int32_t)fminf(fminf(y[0], y[1]), y[2]),
                  bottom = (int32_t)fmaxf(fmaxf(y[0], y[1]), y[2]);
    canvas_touch(c, (box){left, top, right - left + 1, bottom - top + 1});
    for (int32_t row = top; row <= bottom; row++) {
        for (int32_t column = left; column <= right; column++) {
            float depth = INFINITY;
            for (size_t i = 0; i < 3; i++) {
                const float dx = x[(i + 1) % 3] - x[i], dy = y[(i + 1) % 3] - y[i];
                const float cross = dx * ((float)row + 0.5f - y[i]) - dy * ((float)column + 0.5f - x[i]);
                depth = fminf(depth, cross / hypotf(dx, dy));
            }
            cover(c, column, row, depth, ink, 255);
        }
    }
}

void outline(const canvas *c, box b, int32_t thickness, colour ink, uint32_t opacity)
{
    tint(c, cut_left(&b, thickness), ink, opacity);
    tint(c, cut_right(&b, thickness), ink, opacity);
    tint(c, cut_top(&b, thickness), ink, opacity);
    tint(c, cut_bottom(&b, thickness), ink, opacity);
}

void stroke_column(const canvas *c, int32_t x, float from, float to, float thickness, colour ink,
                   uint32_t opacity)
{
    const float top = MAX(MIN(from, to) - thickness / 2, (float)c->clip.y),
                bottom = MIN(MAX(from, to) + thickness / 2, (float)(c->clip.y + c->clip.h));
    if (x < c->clip.x || x >= c->clip.x + c->clip.w || !(top < bottom))
        return;
    canvas_touch(c, (box){x, (int32_t)top, 1, (int32_t)bottom - (int32_t)top + 1});
    colour *pixel = pixel_at(c, x, (int32_t)top);
    for (int32_t y = (int32_t)top; (float)y < bottom; y++, pixel += c->stride) {
        const float covered = MIN(bottom, (float)y + 1) - MAX(top, (float)y);
        *pixel =
            covered == 1 && opacity == 255 ? ink : mix(*pixel, ink, (uint32_t)(covered * (float)opacity));
    }
}

void stencil(const canvas *c, box b, const uint8_t *mask, colour ink)
{
    const box seen = canvas_touch(c, b);
    for (int32_t y = seen.y; y < seen.y + seen.h; y++) {
        colour *row = pixel_at(c, seen.x, y);
        const uint8_t *opacities = mask + (size_t)(y - b.y) * (size_t)b.w + (seen.x - b.x);
        for (int32_t x = 0; x < seen.w; x++)
            row[x] = mix(row[x], ink, opacities[x]);
    }
}
