/* A triggered waveform, and for stereo a goniometer with the correlation. */
#include <math.h>
#include <stdlib.h>

#include <wavefall/meter.h>

#include "views.h"
#include "wave.h"

enum { GONIOMETER_SAMPLES = 4096 };

/* The first power of two above the peak, so that the picture changes its scale seldom. */
static float full_scale(const scope_picture *scope)
{
    const float peak = fmaxf(wf_peak(scope->samples[0], SCOPE_SAMPLES),
                             wf_peak(scope->samples[1], scope->lanes > 1 ? SCOPE_SAMPLES : 0));
    return exp2f(ceilf(log2f(fmaxf(1.05f * peak, 0.005f))));
}

static void draw_waves(const painter *p, box labels, box b, const scope_picture *scope, float full)
{
    const double seconds = scope->span / scope->rate;
    const ticks times = time_ticks(0, seconds, (double)px(p, 64) / b.w),
                heights = upright_level_ticks(p, b.h, -(double)full, (double)full);
    draw_grid(p, b, &times, &heights);
    draw_horizontal_axis(p, under(p, b), &times);
    draw_level_axis(p, labels, -(double)full, (double)full, ALIGN_RIGHT);
    for (uint32_t lane = scope->lanes; lane-- > 0;)
        draw_wave(p, b, scope->samples[lane], SCOPE_SAMPLES, scope->start, scope->span, full,
                  lane_colour(lane));
    for (uint32_t lane = 0; lane < scope->lanes && scope->lanes > 1; lane++)
        draw_chip(p, (box){b.x + (int32_t)lane * px(p, 34), b.y, b.w, b.h}, ALIGN_LEFT, lane_colour(lane),
                  lane ? "Right" : "Left");
}

/* Mono is upright, and each channel alone leans to its side. */
static void draw_goniometer(const painter *p, box b, const scope_picture *scope, float full)
{
    const int32_t hair = px(p, 1), x = b.x + b.w / 2, y = b.y + b.h / 2;
    const float gain = (float)b.w / 4 / full;
    canvas c = p->canvas;
    c.clip = b;
    fill(&c, b, WELL);
    for (int32_t i = 0; i < b.w; i++) {
        fill(&c, (box){b.x + i, b.y + i, hair, hair}, RAISED);
        fill(&c, (box){b.x + i, b.y + b.h - 1 - i, hair, hair}, RAISED);
    }
    fill(&c, (box){x, b.y, hair, b.h}, PANEL);
    fill(&c, (box){b.x, y, b.w, hair}, PANEL);
    for (size_t i = SCOPE_SAMPLES - GONIOMETER_SAMPLES; i < SCOPE_SAMPLES; i++) {
        const float left = scope->samples[0][i], right = scope->samples[1][i];
        tint(&c,
             (box){x + (int32_t)lroundf(gain * (right - left)), y - (int32_t)lroundf(gain * (left + right)),
                   hair, hair},
             ACCENT, 130);
    }
    draw_chip(p, b, ALIGN_LEFT, lane_colour(0), "L");
    draw_chip(p, b, ALIGN_RIGHT, lane_colour(1), "R");
}

static void draw_correlation(const painter *p, box b, double correlation)
{
    const box text = cut_top(&b, px(p, 24)), bar = cut_top(&b, px(p, 8)), ends = cut_top(&b, px(p, 18));
    const int32_t middle = bar.x + bar.w / 2,
                  at = isnan(correlation) ? middle : x_at(bar, (correlation + 1) / 2);
    const colour ink = correlation < 0 ? CAUTION : ACCENT;
    draw_text(p, text, ALIGN_LEFT, FONT_SMALL, DIM, "Correlation");
    draw_text(p, text, ALIGN_RIGHT, FONT_STRONG, ink, isnan(correlation) ? "–" : fixed(correlation, 2).text);
    fill(&p->canvas, bar, PANEL);
    fill(&p->canvas, (box){MIN(middle, at), bar.y, abs(at - middle) + px(p, 1), bar.h}, ink);
    draw_text(p, ends, ALIGN_LEFT, FONT_SMALL, DIM, "−1");
    draw_text(p, ends, ALIGN_CENTRE, FONT_SMALL, DIM, "0");
    draw_text(p, ends, ALIGN_RIGHT, FONT_SMALL, DIM, "+1");
}

static void draw_audio(const painter *p, const layout *l, const scene *s, const redraw *r)
{
    (void)r;
    const scope_picture *scope = &s->instruments.scope;
    box b = box_union(l->frequencies, l->graph);
    fill(&p->canvas, box_union((box){b.x, b.y - px(p, 3), b.w, 1}, under(p, b)), BACKGROUND);
    const box labels = cut_left(&b, px(p, 52));
    if (scope->lanes == 0) {
        fill(&p->canvas, b, WELL);
        return;
    }
    const float full = full_scale(scope);
    if (scope->lanes > 1) {
        box side = cut_right(&b, MIN(b.w * 3 / 10, b.h - px(p, 40)));
        cut_right(&b, px(p, 12));
        draw_goniometer(p, cut_top(&side, side.w), scope, full);
        draw_correlation(p, side, scope->correlation);
    }
    draw_waves(p, labels, b, scope, full);
}

const view_ops scope_view = {.draw_audio = draw_audio};
