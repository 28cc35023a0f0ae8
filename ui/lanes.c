#include "lanes.h"

box lane_box(box plot, uint32_t lanes, uint32_t lane, int32_t gap)
{
    const int32_t top = (plot.h + gap) * (int32_t)lane / (int32_t)lanes;
    return (box){plot.x, plot.y + top, plot.w,
                 (plot.h + gap) * (int32_t)(lane + 1) / (int32_t)lanes - gap - top};
}

uint32_t lane_rows(box plot, uint32_t lanes, int32_t gap)
{
    return (uint32_t)MAX(lane_box(plot, lanes, 0, gap).h,
                         0); /* The first lane is never taller than another. */
}

int32_t lane_gap(const painter *p, box plot, uint32_t lanes)
{
    return MIN(px(p, 8), plot.h / (int32_t)lanes / 8);
}

void draw_lane_names(const painter *p, box plot, uint32_t lanes)
{
    for (uint32_t lane = 0; lane < lanes && lanes > 1; lane++) {
        const box b = lane_box(plot, lanes, lane, lane_gap(p, plot, lanes));
        const label name = lanes == 2 ? label_of(lane ? "Right" : "Left") : label_of("%u", lane + 1);
        draw_chip(p, b, ALIGN_LEFT, theme.ink, name.text);
    }
}
