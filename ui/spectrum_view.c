/* The averaged spectrum or octave bands, with peaks, markers and traces to compare with. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "peaks.h"
#include "views.h"

enum { LABELLED_PEAKS = 6, HARMONICS = 10, MOST_BARS = 4 };

typedef struct {
    painter painter; /* clipped to the graph */
    box box;
    wf_axis axis;
    double low_db, high_db;
    box taken[2 * LABELLED_PEAKS + HARMONICS + MAX_KEPT_TRACES + 6]; /* what a label must not cover */
    uint32_t taken_count;
    int32_t legend_bottom;
} graph;

static graph graph_of(const painter *p, const layout *l, const scene *s)
{
    const wf_axis axis = s->waterfall.geometry.lanes ? s->waterfall.geometry.axis : EMPTY_AXIS;
    const double offset_db = s->instruments.offset_db;
    graph g = {*p, l->graph, axis, (double)s->shades.low_db + offset_db,
               .high_db = (double)s->shades.high_db + offset_db};
    g.painter.canvas.clip = l->graph;
    return g;
}

static double hz_at(const graph *g, double x)
{
    return wf_axis_hz(&g->axis, (x - g->box.x) / g->box.w);
}

static int32_t x_of(const graph *g, double hz)
{
    return g->box.x + (int32_t)floor(CLAMP(wf_axis_position(&g->axis, hz), -1, 2) * g->box.w);
}

static float y_of(const graph *g, double db)
{
    return (float)(g->box.y + g->box.h * CLAMP((g->high_db - db) / (g->high_db - g->low_db), -0.1, 1.1));
}

static ticks frequencies_of(const graph *g)
{
    return frequency_ticks(&g->axis, (double)px(&g->painter, 40) / g->box.w);
}

static void draw_frame(const painter *p, const layout *l, const scene *s)
{
    const graph g = graph_of(p, l, s);
    const ticks t = frequencies_of(&g);
    draw_level_axis(p, l->frequencies, g.low_db, g.high_db, ALIGN_RIGHT);
    draw_horizontal_axis(p, under(p, l->graph), &t);
    draw_unit(p, l->frequencies, ALIGN_RIGHT, "Hz");
}

/* Where a pixel holds several points, the line spans them all, so no peak is lost. */
static void draw_curve(const graph *g, const wf_curve *c, colour ink, uint32_t opacity, uint32_t fill_opacity)
{
    const canvas *on = &g->painter.canvas;
    double from_hz = hz_at(g, g->box.x), enters = wf_curve_at(c, from_hz);
    size_t i = wf_curve_find(c, from_hz);
    for (int32_t x = g->box.x; x < g->box.x + g->box.w && c->count; x++) {
        const double to_hz = hz_at(g, x + 1), leaves = wf_curve_at(c, to_hz);
        double low = fmin(enters, leaves), high = fmax(enters, leaves);
        for (; i < c->count && (double)c->hz[i] < to_hz; i++) {
            low = fmin(low, (double)c->db[i]);
            high = fmax(high, (double)c->db[i]);
        }
        if (to_hz >= (double)c->hz[0] && from_hz <= (double)c->hz[c->count - 1]) {
            if (fill_opacity)
                tint(on, (box){x, (int32_t)y_of(g, low), 1, g->box.h * 2}, ink, fill_opacity);
            stroke_column(on, x, y_of(g, low), y_of(g, high), 1.4f * g->painter.scale, ink, opacity);
        }
        from_hz = to_hz;
        enters = leaves;
    }
}

/* The lanes stand side by side in each band, where this one has place `slot` of `slots`. */
static void draw_bars(const graph *g, const traces *t, uint32_t lane, int32_t slot, int32_t slots)
{
    const double half = half_band(t);
    const wf_curve *c = &t->now[lane], *held = &t->held[lane];
    for (size_t i = 0; i < c->count; i++) {
        const int32_t left = x_of(g, (double)c->hz[i] / half),
                      whole = x_of(g, (double)c->hz[i] * half) - left;
        const int32_t width = whole - MIN(whole / 4, px(&g->painter, 2)), thick = px(&g->painter, 2);
        box bar = {left + width * slot / slots, (int32_t)y_of(g, (double)c->db[i]), MAX(width / slots, 1),
                   2 * g->box.h};
        fill(&g->painter.canvas, bar, mix(WELL, lane_colour(lane), 110));
        fill(&g->painter.canvas, cut_top(&bar, thick), lane_colour(lane));
        if (i < held->count)
            fill(&g->painter.canvas, (box){bar.x, (int32_t)y_of(g, (double)held->db[i]), bar.w, thick},
                 BRIGHT);
    }
}

/* Bands of many lanes would make bars too thin to see, so each lane is the outline of its bars. */
static void draw_steps(const graph *g, const traces *t, const wf_curve *c, colour ink, uint32_t opacity)
{
    const int32_t thick = px(&g->painter, 2);
    for (size_t i = 0; i < c->count; i++) {
        const int32_t left = x_of(g, (double)c->hz[i] / half_band(t)),
                      right = x_of(g, (double)c->hz[i] * half_band(t));
        const int32_t y = (int32_t)y_of(g, (double)c->db[i]);
        const int32_t last_y = (int32_t)y_of(g, (double)c->db[i > 0 ? i - 1 : 0]);
        tint(&g->painter.canvas, (box){left, MIN(y, last_y), thick, abs(y - last_y) + thick}, ink, opacity);
        tint(&g->painter.canvas, (box){left + thick, y, MAX(right - left - thick, 0), thick}, ink, opacity);
    }
}

static int32_t count_lanes_on_axis(const instruments *in, uint32_t end)
{
    int32_t count = 0;
    for (uint32_t lane = 0; lane < end; lane++)
        count += is_lane_on_axis(in, lane);
    return count;
}

/* Among many lanes, those that are not chosen are fainter. */
static void draw_lane(const graph *g, const instruments *in, uint32_t lane)
{
    const traces *t = &in->traces;
    const int32_t shown = count_lanes_on_axis(in, t->lanes);
    const bool is_chosen = lane == in->lane;
    const uint32_t opacity = is_chosen || shown <= MOST_BARS ? 255 : 120;
    const colour ink = lane_colour(lane), held_ink = mix(ink, BRIGHT, 170);
    if (t->bands && shown <= MOST_BARS) {
        draw_bars(g, t, lane, count_lanes_on_axis(in, lane), shown);
    } else if (t->bands) {
        draw_steps(g, t, &t->held[lane], held_ink, opacity / 2);
        draw_steps(g, t, &t->now[lane], ink, opacity);
    } else {
        draw_curve(g, &t->held[lane], held_ink, opacity * 2 / 3, 0);
        draw_curve(g, &t->now[lane], ink, opacity, is_chosen ? 30 : 0);
    }
}

/* Centred above a point, unless something is in the way. */
static bool put_label(graph *g, int32_t x, int32_t y, colour ink, const char *text)
{
    const painter *p = &g->painter;
    const int32_t width = text_width(p, FONT_SMALL, text) + px(p, 12), height = px(p, CHIP_HEIGHT);
    const box b = {MAX(MIN(x - width / 2, g->box.x + g->box.w - width), g->box.x),
                   CLAMP(y - height - px(p, 4), g->box.y, g->box.y + g->box.h - height), width, height};
    for (uint32_t i = 0; i < g->taken_count; i++)
        if (boxes_touch(b, g->taken[i]))
            return false;
    g->taken[g->taken_count++] = b;
    draw_chip(p, b, ALIGN_LEFT, ink, text);
    return true;
}

static label peak_label(peak top)
{
    return label_of("%s  %s dB", exact_hz_label(top.hz).text, fixed(top.db, 1).text);
}

/* A dot shows which peak is meant. Labelled or not, the peak is kept clear of later labels. If the
 * legend is above the highest peak, its label goes beside it. */
static void mark_peak(graph *g, peak top, bool is_highest)
{
    const int32_t x = x_of(g, top.hz), y = (int32_t)y_of(g, top.db), radius = px(&g->painter, 2);
    const box dot = box_inset((box){x, y, 1, 1}, -radius, -radius);
    const label text = peak_label(top);
    const int32_t beside_x = x + text_width(&g->painter, FONT_SMALL, text.text) / 2 + px(&g->painter, 14);
    bool is_labelled = put_label(g, x, y, BRIGHT, text.text);
    if (!is_labelled && is_highest)
        is_labelled = put_label(g, beside_x, MAX(y, g->legend_bottom) + px(&g->painter, CHIP_HEIGHT + 4),
                                BRIGHT, text.text);
    if (is_labelled && !boxes_touch(dot, g->taken[g->taken_count - 1]))
        fill_rounded(&g->painter.canvas, dot, (float)dot.w / 2, BRIGHT, 255);
    g->taken[g->taken_count++] = dot;
}

/* A prominent peak within a few pixels draws the reading to itself. */
static peak read_near(const graph *g, const instruments *in, double hz)
{
    const double reach = px(&g->painter, 6), x = x_of(g, hz);
    return read_at_cursor(in, hz, hz_at(g, x - reach), hz_at(g, x + reach));
}

static void draw_harmonics(graph *g, const instruments *in, peak marked)
{
    const double bin_hz = (double)(chosen_trace(in)->hz[1] - chosen_trace(in)->hz[0]);
    for (int32_t n = 1; n <= HARMONICS && n * marked.hz < g->axis.high_hz; n++) {
        const peak top = peak_between(in, n * marked.hz - bin_hz, n * marked.hz + bin_hz);
        const int32_t x = x_of(g, n * marked.hz);
        if (x < g->box.x)
            continue;
        tint(&g->painter.canvas, (box){x, g->box.y, px(&g->painter, 1), g->box.h}, CAUTION,
             n == 1 ? 200 : 60);
        put_label(
            g, x, (int32_t)y_of(g, top.db), CAUTION,
            (n == 1 ? peak_label(marked) : label_of("%d×  %s", n, fixed(top.db - marked.db, 1).text)).text);
    }
}

static void draw_pointer(graph *g, const instruments *in, peak marked, int32_t x, int32_t y, double a4_hz)
{
    const peak top = read_near(g, in, hz_at(g, x + 0.5));
    const label more = marked.hz > 0 ? label_of("Δ %s Hz, %s dB", fixed(top.hz - marked.hz, 1).text,
                                                fixed(top.db - marked.db, 1).text)
                                     : note_label(top.hz, a4_hz);
    const bool is_held = in->traces.held[in->lane].count > 0;
    tint(&g->painter.canvas, (box){x_of(g, top.hz), g->box.y, px(&g->painter, 1), g->box.h}, BRIGHT, 90);
    put_label(g, x, y - px(&g->painter, 6), BRIGHT,
              label_of("%s%s  ·  %s", peak_label(top).text, is_held ? " held" : "", more.text).text);
}

static bool is_comparable(const instruments *in, const kept_trace *kept)
{
    return !*kept->unit.text || strcmp(kept->unit.text, in->unit.text) == 0;
}

static colour kept_colour(uint32_t index)
{
    return mix(DIM, lane_colour(index + 1), 150);
}

/* Gives each lane's number in its colour, as far as there is room, and says which one is read. */
static void draw_lane_key(graph *g, const instruments *in, box row)
{
    const painter *p = &g->painter;
    const int32_t hidden = (int32_t)in->traces.lanes - count_lanes_on_axis(in, in->traces.lanes);
    label title = label_of("Reading channel %u; click another trace to read that", in->lane + 1);
    if (hidden > 0)
        title = label_of("Reading channel %u; %d %s not in dB SPL, so not shown", in->lane + 1, hidden,
                         hidden > 1 ? "others are" : "other is");
    const int32_t left = row.x, padding = px(p, 12);
    draw_chip(p, cut_left(&row, MIN(text_width(p, FONT_SMALL, title.text) + padding, row.w)), ALIGN_LEFT,
              lane_colour(in->lane), title.text);
    for (uint32_t lane = 0; lane < in->traces.lanes && in->traces.lanes - (uint32_t)hidden > 1; lane++) {
        const label number = label_of("%u", lane + 1);
        const int32_t width = text_width(p, FONT_SMALL, number.text) + padding;
        if (is_lane_on_axis(in, lane) && width <= row.w)
            draw_chip(p, cut_left(&row, width), ALIGN_LEFT, lane_colour(lane), number.text);
    }
    g->taken[g->taken_count++] = (box){left, row.y, row.x - left, row.h};
}

static void draw_legend(graph *g, const instruments *in)
{
    const int32_t height = px(&g->painter, CHIP_HEIGHT);
    int32_t y = g->box.y + height + px(&g->painter, 4);
    put_label(g, g->box.x, y, in->calibrated ? ACCENT : DIM,
              label_of("%s  ·  %.70s", in->unit.text, in->about.text).text);
    if (in->traces.lanes > 1) {
        draw_lane_key(g, in, (box){g->box.x, y - px(&g->painter, 4), g->box.w, height});
        y += height;
    }
    for (uint32_t i = 0; i < in->kept_count; i++) {
        const kept_trace *kept = &in->kept[i];
        const label text = label_of(is_comparable(in, kept) ? "%.40s" : "%.40s is in %.25s, so not shown",
                                    kept->name.text, kept->unit.text);
        put_label(g, g->box.x, y + (int32_t)(i + 1) * height, kept_colour(i), text.text);
    }
    g->legend_bottom = y + (int32_t)in->kept_count * height - px(&g->painter, 4);
}

static void draw_audio(const painter *p, const layout *l, const scene *s, const redraw *r)
{
    const int32_t x = r->x, y = r->y;
    const instruments *in = &s->instruments;
    const traces *t = &in->traces;
    graph g = graph_of(p, l, s);
    const ticks across = frequencies_of(&g), up = upright_level_ticks(p, g.box.h, g.low_db, g.high_db);
    draw_grid(p, g.box, &across, &up);
    for (uint32_t lane = t->lanes; lane-- > 0;)
        if (lane != in->lane && is_lane_on_axis(in, lane))
            draw_lane(&g, in, lane);
    if (in->lane < t->lanes)
        draw_lane(&g, in, in->lane);
    for (uint32_t i = 0; i < in->kept_count; i++)
        if (is_comparable(in, &in->kept[i]))
            draw_curve(&g, &in->kept[i].curve, kept_colour(i), 210, 0);
    draw_legend(&g, in);
    if (chosen_trace(in)->count < 2)
        return;

    const bool bins = !t->bands && !t->smoothed;
    const peak marked = in->marker_hz > 0 ? read_near(&g, in, in->marker_hz) : (peak){0};
    if (box_holds(g.box, x, y))
        draw_pointer(&g, in, marked, x, y, s->tuning.a4_hz);
    if (marked.hz > 0 && !t->bands)
        draw_harmonics(&g, in, marked);
    peak peaks[LABELLED_PEAKS];
    const uint32_t count = bins ? find_peaks(in, g.axis.low_hz, g.axis.high_hz, peaks, LABELLED_PEAKS) : 0;
    for (uint32_t i = 0; i < count && peaks[i].db > g.low_db; i++)
        mark_peak(&g, peaks[i], i == 0);
}

const view_ops spectrum_view = {draw_frame, draw_audio};
