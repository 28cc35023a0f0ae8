#include "report.h"

#include <math.h>
#include <string.h>

#include "notes.h"

enum { MARGIN = 16, HEADER = 46, UNITS = 16, FOOTER = 32, BAR_GAP = 14, BAR = 50 };

float report_scale(int32_t width, int32_t height)
{
    return fmaxf(roundf(4 * fminf((float)width / 1280, (float)height / 720)) / 4, 1.0f);
}

box report_plot(const painter *p, const wf_axis *axis, tuning keys, uint32_t lanes)
{
    box b = p->canvas.clip;
    cut_top(&b, px(p, HEADER + UNITS));
    cut_bottom(&b, px(p, FOOTER));
    cut_right(&b, px(p, BAR_GAP + BAR + MARGIN / 2));
    const uint32_t rows = lane_rows(b, lanes, lane_gap(p, b, lanes));
    cut_left(&b, px(p, MARGIN / 2) + frequency_axis_width(p, axis, keys, (int32_t)MAX(rows, 1)));
    return b;
}

/* The details go beside the title where they fit, else below it. */
static void draw_header(const painter *p, box b, const char *title, const char *details)
{
    const int32_t needed = text_width(p, FONT_TITLE, title) + px(p, 24) + text_width(p, FONT_SMALL, details);
    cut_top(&b, px(p, needed <= b.w ? 18 : 10));
    const box line = cut_top(&b, px(p, 24));
    draw_text(p, line, ALIGN_LEFT, FONT_TITLE, BRIGHT, title);
    if (needed <= b.w)
        draw_text(p, (box){line.x, line.y + px(p, 2), line.w, line.h}, ALIGN_RIGHT, FONT_SMALL, DIM, details);
    else
        draw_text(p, cut_top(&b, px(p, 16)), ALIGN_LEFT, FONT_SMALL, DIM, details);
}

void draw_report(const painter *p, const waterfall *w, const shades *s, tuning keys, const char *title,
                 const char *details)
{
    const geometry *g = &w->geometry;
    const box plot = report_plot(p, &g->axis, keys, g->lanes);
    const int32_t gap = lane_gap(p, plot, g->lanes), units = px(p, UNITS + 2);
    fill(&p->canvas, p->canvas.clip, BACKGROUND);
    draw_header(p, (box){plot.x, 0, plot.w, plot.y}, title, details);
    draw_waterfall(&p->canvas, plot, gap, w, s);
    draw_pitch_track(p, plot, gap, w);
    draw_lane_names(p, plot, g->lanes);

    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        const box b = lane_box(plot, g->lanes, lane, gap);
        draw_frequency_axis(p, (box){0, b.y, plot.x, b.h}, &g->axis, keys);
    }
    draw_text(p, (box){0, plot.y - units, plot.x - px(p, 7), units}, ALIGN_RIGHT, FONT_SMALL, BRIGHT,
              keys.shown ? "Note" : "Hz");
    draw_time_axis(p, (box){plot.x, plot.y + plot.h, plot.w, px(p, FOOTER)}, waterfall_seconds(w, 0),
                   waterfall_seconds(w, g->width), time_ticks, NULL);

    const box bar = {plot.x + plot.w + px(p, BAR_GAP), plot.y, px(p, BAR), plot.h};
    draw_colour_bar(p, bar, s);
    draw_text(p, (box){bar.x, bar.y - units, bar.w, units}, ALIGN_LEFT, FONT_SMALL, BRIGHT, "dBFS");
}

void report_palette(const shades *s, colour palette[256])
{
    memcpy(palette, s->ramp, REPORT_SHADES * sizeof *palette);
    for (uint32_t i = 0; i < 256 - REPORT_SHADES; i++)
        palette[REPORT_SHADES + i] = mix(BACKGROUND, BRIGHT, i * 255 / (255 - REPORT_SHADES));
}
