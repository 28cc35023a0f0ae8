#include "overview_strip.h"

#include <math.h>

#define DEPTH_DB 72.0f /* The envelope has no height this far below full scale. */

/* While there is less audio than the view has room for, the strip covers as much time as the view. */
static double first_second(const timeline *t)
{
    return fmin(t->overview.from_s, t->overview.to_s - timeline_span(t) / timeline_rate(t));
}

void overview_strip_handle(overview_strip *strip, timeline *t, const gesture *g)
{
    if (t->store.id == 0)
        return;
    const box b = strip->area;
    const double seconds = first_second(t) + (t->overview.to_s - first_second(t)) * (g->x - b.x) / b.w;
    const double half_s = timeline_span(t) / timeline_rate(t) / 2;
    const double to_middle_s = timeline_end(t) / timeline_rate(t) - half_s - seconds;
    if (g->kind == GESTURE_PRESS)
        strip->grip_s = fabs(to_middle_s) <= half_s ? to_middle_s : 0;
    if (g->kind == GESTURE_PRESS || g->kind == GESTURE_DRAG) {
        timeline_centre_on(t, seconds + strip->grip_s);
    } else if (g->kind == GESTURE_WHEEL) {
        timeline_zoom(t, gesture_zoom(g), (double)NAN);
        timeline_pan(t, gesture_pan(g, b).x);
    }
}

/* Returns the part of the strip between two times. It is at least `least` wide. */
static box between(box b, const timeline *t, double from_s, double to_s, int32_t least)
{
    const double first_s = first_second(t), gain = b.w / (t->overview.to_s - first_s);
    const int32_t left = (int32_t)lround(CLAMP((from_s - first_s) * gain, 0, b.w - least));
    const int32_t right = (int32_t)lround(CLAMP((to_s - first_s) * gain, left + least, b.w));
    return (box){b.x + left, b.y, right - left, b.h};
}

static void draw_envelope(const painter *p, box b, const timeline *t, box in_view)
{
    const store_overview *overview = &t->overview;
    const box filled = between(b, t, overview->from_s, overview->to_s, 0);
    const float middle = (float)b.y + (float)b.h / 2, tallest = (float)b.h / 2 - 3 * p->scale;
    const colour inside = mix(theme.panel, theme.accent, 170), outside = mix(theme.panel, theme.dim, 130);
    for (int32_t x = 0; x < filled.w; x++) {
        float peak = 0;
        for (int32_t i = x * OVERVIEW_POINTS / filled.w; i * filled.w < (x + 1) * OVERVIEW_POINTS; i++)
            peak = MAX(peak, overview->peaks[i]);
        const float share = CLAMP(1 + 20 * log10f(peak + 1e-9f) / DEPTH_DB, 0, 1),
                    reach = tallest * share * share;
        const colour ink = box_holds(in_view, filled.x + x, b.y) ? inside : outside;
        stroke_column(&p->canvas, filled.x + x, middle - reach, middle + reach, 1, ink, 255);
    }
}

static void draw_events(const painter *p, box b, const timeline *t)
{
    const double rate = timeline_rate(t), first_s = t->overview.from_s;
    const event_list *inputs = &t->log.of[EVENT_INPUT_BEGAN], *gaps = &t->log.of[EVENT_GAP];
    for (size_t i = 1; i < inputs->count; i++) {
        const double seconds = (double)inputs->at[i].frame / rate;
        if (seconds > first_s)
            fill(&p->canvas, between(b, t, seconds, seconds, px(p, 1)), theme.caution);
    }
    for (size_t i = 0; i < gaps->count; i++) {
        const double from_s = (double)gaps->at[i].frame / rate, to_s = (double)gaps->at[i].end / rate;
        if (to_s > first_s)
            tint(&p->canvas, between(b, t, from_s, to_s, px(p, 1)), theme.alarm, 70);
    }
}

void draw_overview_strip(const overview_strip *strip, const painter *p, const timeline *t)
{
    const box b = strip->area;
    const int32_t hair = px(p, 1);
    fill(&p->canvas, b, theme.panel);
    if (t->store.id == 0)
        return;

    /* A live view ends where the overview does, although the overview is made less often. */
    const double end_s = timeline_is_live(t) ? t->overview.to_s : timeline_end(t) / timeline_rate(t);
    const box in_view = between(b, t, end_s - timeline_span(t) / timeline_rate(t), end_s, 5 * hair);
    fill(&p->canvas, in_view, mix(theme.panel, theme.accent, 22));
    draw_envelope(p, b, t, in_view);
    draw_events(p, b, t);
    outline(&p->canvas, in_view, hair, theme.accent, in_view.w < b.w - hair ? 230 : 60);
    if (t->selection.is_made)
        tint(&p->canvas, between(b, t, t->selection.from_s, t->selection.to_s, hair), theme.ink, 70);
    if (!isnan(t->playhead_s))
        fill(&p->canvas, between(b, t, t->playhead_s, t->playhead_s, hair), theme.ink);
}
