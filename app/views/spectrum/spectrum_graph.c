#include "spectrum_graph.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BARS = 4 };

double graph_hz_at(const spectrum_graph *g, double x)
{
    return wf_axis_hz(&g->axis, (x - g->plot.x) / g->plot.w);
}

int32_t graph_x_of(const spectrum_graph *g, double hz)
{
    const double position = wf_axis_position(&g->axis, hz);
    return g->plot.x + (int32_t)floor(CLAMP(position, -1, 2) * g->plot.w);
}

float graph_y_of(const spectrum_graph *g, double db)
{
    return (float)(g->plot.y + g->plot.h * CLAMP((g->high_db - db) / (g->high_db - g->low_db), -0.1, 1.1));
}

void graph_draw_curve(const spectrum_graph *g, const wf_curve *c, colour ink, uint32_t opacity,
                      uint32_t fill_opacity)
{
    if (c->count == 0)
        return;
    const canvas *on = &g->painter.canvas;
    double from_hz = graph_hz_at(g, g->plot.x), enters = wf_curve_at(c, from_hz);
    size_t i = wf_curve_find(c, from_hz);
    for (int32_t x = g->plot.x; x < g->plot.x + g->plot.w; x++) {
        const double to_hz = graph_hz_at(g, x + 1), leaves = wf_curve_at(c, to_hz);
        double low = fmin(enters, leaves), high = fmax(enters, leaves);
        for (; i < c->count && (double)c->hz[i] < to_hz; i++) {
            low = fmin(low, (double)c->db[i]);
            high = fmax(high, (double)c->db[i]);
        }
        if (to_hz >= (double)c->hz[0] && from_hz <= (double)c->hz[c->count - 1]) {
            if (fill_opacity > 0)
                tint(on, (box){x, (int32_t)graph_y_of(g, low), 1, g->plot.h * 2}, ink, fill_opacity);
            stroke_column(on, x, graph_y_of(g, low), graph_y_of(g, high), 1.4f * g->painter.scale, ink,
                          opacity);
        }
        from_hz = to_hz;
        enters = leaves;
    }
}

/* The lanes stand side by side in each band, where this one has place `slot` of `slots`. */
static void draw_bars(const spectrum_graph *g, const lane_readings *lane, uint32_t bands, colour ink,
                      int32_t slot, int32_t slots)
{
    const canvas *on = &g->painter.canvas;
    const wf_curve *c = &lane->curve;
    const int32_t thick = px(&g->painter, 2);
    for (size_t i = 0; i < c->count; i++) {
        const int32_t left = graph_x_of(g, (double)c->hz[i] / half_band(bands));
        const int32_t whole = graph_x_of(g, (double)c->hz[i] * half_band(bands)) - left,
                      width = whole - MIN(whole / 4, thick);
        box bar = {left + width * slot / slots, (int32_t)graph_y_of(g, (double)c->db[i]),
                   MAX(width / slots, 1), 2 * g->plot.h};
        fill(on, bar, mix(theme.well, ink, 110));
        fill(on, cut_top(&bar, thick), ink);
        if (i < lane->held.count)
            fill(on, (box){bar.x, (int32_t)graph_y_of(g, (double)lane->held.db[i]), bar.w, thick}, theme.ink);
    }
}

/* Bands of many lanes would make bars too thin to see, so each lane is the outline of its bars. */
static void draw_steps(const spectrum_graph *g, const wf_curve *c, uint32_t bands, colour ink,
                       uint32_t opacity)
{
    const int32_t thick = px(&g->painter, 2);
    for (size_t i = 0; i < c->count; i++) {
        const int32_t left = graph_x_of(g, (double)c->hz[i] / half_band(bands)),
                      right = graph_x_of(g, (double)c->hz[i] * half_band(bands));
        const int32_t y = (int32_t)graph_y_of(g, (double)c->db[i]),
                      last_y = (int32_t)graph_y_of(g, (double)c->db[MAX(i, 1) - 1]);
        tint(&g->painter.canvas, (box){left, MIN(y, last_y), thick, abs(y - last_y) + thick}, ink, opacity);
        tint(&g->painter.canvas, (box){left + thick, y, MAX(right - left - thick, 0), thick}, ink, opacity);
    }
}

int32_t count_lanes_on_axis(const spectrum *s, uint32_t end)
{
    int32_t count = 0;
    for (uint32_t lane = 0; lane < end; lane++)
        count += is_lane_on_axis(s, lane);
    return count;
}

/* Among many lanes, those that are not chosen are fainter. */
static void draw_lane(const spectrum_graph *g, const spectrum *s, uint32_t lane)
{
    const lane_readings *found = &s->measurement.readings.of[lane];
    const uint32_t bands = trace_of_lane(s, lane).bands;
    const int32_t shown = count_lanes_on_axis(s, s->measurement.readings.lanes);
    const bool is_chosen = lane == s->lane;
    const uint32_t opacity = is_chosen || shown <= MOST_BARS ? 255 : 120;
    const colour ink = lane_colour(lane), held_ink = mix(ink, theme.ink, 170);
    if (bands > 0 && shown <= MOST_BARS) {
        draw_bars(g, found, bands, ink, count_lanes_on_axis(s, lane), shown);
    } else if (bands > 0) {
        draw_steps(g, &found->held, bands, held_ink, opacity / 2);
        draw_steps(g, &found->curve, bands, ink, opacity);
    } else {
        graph_draw_curve(g, &found->held, held_ink, opacity * 2 / 3, 0);
        graph_draw_curve(g, &found->curve, ink, opacity, is_chosen ? 30 : 0);
    }
}

void graph_draw_lanes(const spectrum_graph *g, const spectrum *s)
{
    const uint32_t lanes = s->measurement.readings.lanes;
    for (uint32_t from_last = 1; from_last <= lanes; from_last++)
        if (lanes - from_last != s->lane && is_lane_on_axis(s, lanes - from_last))
            draw_lane(g, s, lanes - from_last);
    if (s->lane < lanes)
        draw_lane(g, s, s->lane);
}
