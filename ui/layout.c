#include "layout.h"

#include "axes.h"
#include "meters.h"

layout lay_out(const painter *p, const scene *s, const wf_axis *axis, uint32_t lanes)
{
    layout l = {.toolbar = lay_out_toolbar(p, s)};
    box b = p->canvas.clip;
    cut_top(&b, l.toolbar.area.h + px(p, 8));
    l.status = cut_bottom(&b, px(p, 24));
    cut_bottom(&b, px(p, 6));
    box transport = cut_bottom(&b, px(p, 28));
    cut_bottom(&b, px(p, AXIS_HEIGHT));
    cut_right(&b, px(p, 6));
    l.meters = cut_right(&b, meters_width(p, s->channels));
    l.colour_bar = cut_right(&b, px(p, 50));
    cut_right(&b, px(p, 10));
    l.spectrum = cut_right(&b, CLAMP(b.w / 7, px(p, 80), px(p, 240)));
    cut_right(&b, px(p, 10));
    cut_left(&b, px(p, 4));
    const uint32_t rows = lane_rows(b, lanes, lane_gap(p, b, lanes));
    l.frequencies = cut_left(&b, frequency_axis_width(p, axis, s->tuning, (int32_t)MAX(rows, 1)));
    l.plot = l.graph = b;
    l.graph.w = l.colour_bar.x + px(p, 4) - b.x;

    cut_left(&transport, b.x);
    l.overview = cut_left(&transport, b.w);
    lay_out_transport(p, &l.toolbar, box_inset(transport, px(p, 10), 0));
    return l;
}
