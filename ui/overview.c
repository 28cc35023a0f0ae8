#include "overview.h"

#include <math.h>

#define DEPTH_DB 72.0f /* from full height to none */

/* While there is less than a view's worth, it keeps step with the plot above. */
static double first_second(const scene *s)
{
    const geometry *g = &s->waterfall.geometry;
    return fmin(s->overview.from_s, s->overview.to_s - g->column_s * g->width);
}

double overview_seconds(box b, const scene *s, int32_t x)
{
    return first_second(s) + (s->overview.to_s - first_second(s)) * (x - b.x) / b.w;
}

/* The part of the strip between two times, and at least `least` wide. */
static box between(box b, const scene *s, double from_s, double to_s, int32_t least)
{
    const double gain = b.w / (s->overview.to_s - first_second(s));
    const int32_t left = (int32_t)lround(CLAMP((from_s - first_second(s)) * gain, 0, b.w - least));
    const int32_t right = (int32_t)lround(CLAMP((to_s - first_second(s)) * gain, left + least, b.w));
    return (box){b.x + left, b.y, right - left, b.h};
}

static void draw_envelope(const painter *p, box b, const scene *s, box seen)
{
    const overview *o = &s->overview;
    const box filled = between(b, s, o->from_s, o->to_s, 0);
    const float middle = (float)b.y + (float)b.h / 2, tallest = (float)b.h / 2 - 3 * p->scale;
    const colour inside = mix(PANEL, ACCENT, 170), outside = mix(PANEL, DIM, 130);
    for (int32_t x = 0; x < filled.w; x++) {
        float peak = 0;
        for (int32_t i = x * OVERVIEW_POINTS / filled.w; i * filled.w < (x + 1) * OVERVIEW_POINTS; i++)
            peak = MAX(peak, o->peaks[i]);
        const float share = CLAMP(1 + 20 * log10f(peak + 1e-9f) / DEPTH_DB, 0, 1),
                    reach = tallest * share * share;
        stroke_column(&p->canvas, filled.x + x, middle - reach, middle + reach, 1,
                      box_holds(seen, filled.x + x, b.y) ? inside : outside, 255);
    }
}

void draw_overview(const painter *p, box b, const scene *s)
{
    const waterfall *w = &s->waterfall;
    const int32_t hair = px(p, 1);
    fill(&p->canvas, b, PANEL);
    if (w->geometry.lanes == 0)
        return;
    /* A live view ends where the overview does, although the overview is made less often. */
    const double span_s = w->geometry.column_s * w->geometry.width;
    const double end_s =
        s->streaming && !s->paused ? s->overview.to_s : waterfall_seconds(w, w->geometry.width);
    const box seen = between(b, s, end_s - span_s, end_s, 5 * hair);
    fill(&p->canvas, seen, mix(PANEL, ACCENT, 22));
    draw_envelope(p, b, s, seen);
    for (uint32_t i = 1; i < s->mark_count; i++)
        if (s->marks[i].seconds > s->overview.from_s)
            fill(&p->canvas, between(b, s, s->marks[i].seconds, 0, hair), CAUTION);
    for (const outage *g = s->gaps; g < s->gaps + s->gap_count; g++)
        if (g->to_s > s->overview.from_s)
            tint(&p->canvas, between(b, s, g->from_s, g->to_s, hair), ALARM, 70);
    outline(&p->canvas, seen, hair, ACCENT, seen.w < b.w - hair ? 230 : 60);
    if (s->selection.made)
        tint(&p->canvas, between(b, s, s->selection.from_s, s->selection.to_s, hair), BRIGHT, 70);
    if (!isnan(s->playhead_s))
        fill(&p->canvas, between(b, s, s->playhead_s, 0, hair), BRIGHT);
}
