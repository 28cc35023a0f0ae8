/* The views. Each draws in two parts: what changes only with the settings, and what moves with the audio. */
#ifndef WF_UI_VIEWS_H
#define WF_UI_VIEWS_H

#include "layout.h"
#include "spectrum.h"

typedef struct {
    int32_t x, y;  /* The pointer is here, or at -1. */
    bool is_whole; /* The canvas has been cleared. Otherwise it still has the last refresh. */
    drawn_spectrum *spectrum;
} redraw;

/* The pointer is at -1 when it is not to be shown. */
typedef struct {
    void (*draw_frame)(const painter *p, const layout *l, const scene *s); /* optional */
    void (*draw_audio)(const painter *p, const layout *l, const scene *s, const redraw *r);
} view_ops;

extern const view_ops spectrogram_view, spectrum_view, scope_view, meters_view;

/* The row of labels below a part. */
static inline box under(const painter *p, box b)
{
    return (box){b.x, b.y + b.h, b.w, px(p, AXIS_HEIGHT)};
}

/* In that row. */
static inline void draw_unit(const painter *p, box b, alignment side, const char *unit)
{
    b = box_inset(under(p, b), 0, px(p, 5));
    b.w -= side == ALIGN_RIGHT ? px(p, 7) : 0;
    draw_text(p, b, side, FONT_SMALL, BRIGHT, unit);
}

/* Of a lane's curve. */
static inline colour lane_colour(uint32_t lane)
{
    static const colour colours[] = {ACCENT,   0xff8a65, 0xb39dff, 0x9ccc65,
                                     0xf48fb1, 0x6f9dff, 0xe6d06a, 0x4db69c};
    return colours[lane % COUNT(colours)];
}

#endif
