/* The averaged spectrum or octave bands, with peaks, markers and traces to compare with. */
#include <math.h>
#include <string.h>

#include "peaks.h"
#include "views.h"

enum { LABELLED_PEAKS = 6, HARMONICS = 10 };

typedef struct {
    painter painter; /* clipped to the graph */
    box box;
    wf_axis axis;
    double low_db, high_db;
    box taken[2 * LABELLED_PEAKS + HARMONICS + MAX_TRACES + 4]; /* what a label must not cover */
    uint32_t taken_count;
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

/* From a centre to an edge, as a ratio. */
static double half_band(const traces *t)
{
    return t->bands ? exp10(0.15 / t->bands) : 1;
}

/* The lanes stand side by side in each band. */
static void draw_bars(const graph *g, const traces *t, uint32_t lane)
{
    const double half = half_band(t);
    const wf_curve *c = &t->now[lane], *held = &t->held[lane];
    for (size_t i = 0; i < c->count; i++) {
        const int32_t left = x_of(g, (double)c->hz[i] / half),
                      whole = x_of(g, (double)c->hz[i] * half) - left;
        const int32_t width = whole - MIN(whole / 4, px(&g->painter, 2)), lanes = (int32_t)t->lanes,
                      thick = px(&g->painter, 2);
        box bar = {left + width * (int32_t)lane / lanes, (int32_t)y_of(g, (double)c->db[i]),
                   MAX(width / lanes, 1), 2 * g->box.h};
        fill(&g->painter.canvas, bar, mix(WELL, lane_colour(lane), 110));
        fill(&g->painter.canvas, cut_top(&bar, thick), lane_colour(lane));
        if (i < held->count)
            fill(&g->painter.canvas, (box){bar.x, (int32_t)y_of(g, (double)held->db[i]), bar.w, thick},
                 BRIGHT);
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

/* A dot shows which peak is meant. Labelled or not, the peak is kept clear of later labels. */
static void mark_peak(graph *g, peak top)
{
    const int32_t x = x_of(g, top.hz), y = (int32_t)y_of(g, top.db), radius = px(&g->painter, 2);
    const box dot = box_inset((box){x, y, 1, 1}, -radius, -radius);
    if (put_label(g, x, y, BRIGHT, peak_label(top).text) && !boxes_touch(dot, g->taken[g->taken_count - 1]))
        fill_rounded(&g->painter.canvas, dot, (float)dot.w / 2, BRIGHT, 255);
    g->taken[g->taken_count++] = dot;
}

/* The peak within a few pixels, or a bin. */
static peak peak_near(const graph *g, const traces *t, double hz)
{
    const wf_curve *c = t->now;
    const double reach = px(&g->painter, 6), x = x_of(g, hz),
                 bin_hz = c->count > 1 ? (double)(c->hz[1] - c->hz[0]) : 0;
    return peak_between(t, fmin(hz_at(g, x - reach), hz - bin_hz), fmax(hz_at(g, x + reach), hz + bin_hz));
}

static void draw_harmonics(graph *g, const traces *t, peak marked)
{
    const double bin_hz = (double)(t->now->hz[1] - t->now->hz[0]);
    for (int32_t n = 1; n <= HARMONICS && n * marked.hz < g->axis.high_hz; n++) {
        const peak top = peak_between(t, n * marked.hz - bin_hz, n * marked.hz + bin_hz);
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

static void draw_pointer(graph *g, const traces *t, peak marked, int32_t x, int32_t y, double a4_hz)
{
    const wf_curve *c = &t->now[0];
    const double hz = hz_at(g, x + 0.5), half = half_band(t);
    const size_t band = MIN(wf_curve_find(c, hz / half), c->count - 1);
    const peak top = t->bands      ? (peak){(double)c->hz[band], (double)c->db[band]}
                     : t->smoothed ? (peak){hz, wf_curve_at(c, hz)}
                                   : peak_near(g, t, hz);
    const label more = marked.hz > 0 ? label_of("Δ %s Hz, %s dB", fixed(top.hz - marked.hz, 1).text,
                                                fixed(top.db - marked.db, 1).text)
                                     : note_label(top.hz, a4_hz);
    tint(&g->painter.canvas, (box){x_of(g, top.hz), g->box.y, px(&g->painter, 1), g->box.h}, BRIGHT, 90);
    put_label(g, x, y - px(&g->painter, 6), BRIGHT,
              label_of("%s  ·  %s", peak_label(top).text, more.text).text);
}

static bool is_comparable(const instruments *in, const kept_trace *kept)
{
    return !*kept->unit.text || strcmp(kept->unit.text, in->unit.text) == 0;
}

static void draw_legend(graph *g, const instruments *in)
{
    const int32_t height = px(&g->painter, CHIP_HEIGHT), top = g->box.y + height + px(&g->painter, 4);
    put_label(g, g->box.x, top, in->calibrated ? ACCENT : DIM,
              label_of("%s  ·  %.70s", in->unit.text, in->about.text).text);
    for (uint32_t i = 0; i < in->kept_count; i++)
        put_label(g, g->box.x, top + (int32_t)(i + 1) * height,
                  mix(DIM, lane_colour((i + 1) % MAX_TRACES), 150),
                  label_of(is_comparable(in, &in->kept[i]) ? "%.40s" : "%.40s is in %.25s, so not shown",
                           in->kept[i].name.text, in->kept[i].unit.text)
                      .text);
}

static void draw_audio(const painter *p, const layout *l, const scene *s, const redraw *r)
{
    const int32_t x = r->x, y = r->y;
    const instruments *in = &s->instruments;
    const traces *t = &in->traces;
    graph g = graph_of(p, l, s);
    const ticks across = frequencies_of(&g), up = upright_level_ticks(p, g.box.h, g.low_db, g.high_db);
    draw_grid(p, g.box, &across, &up);
    for (uint32_t lane = t->lanes; lane-- > 0;) {
        if (t->bands) {
            draw_bars(&g, t, lane);
            continue;
        }
        draw_curve(&g, &t->held[lane], mix(lane_colour(lane), BRIGHT, 170), 130, 0);
        draw_curve(&g, &t->now[lane], lane_colour(lane), 255, lane ? 0 : 30);
    }
    for (uint32_t i = 0; i < in->kept_count; i++)
        if (is_comparable(in, &in->kept[i]))
            draw_curve(&g, &in->kept[i].curve, mix(DIM, lane_colour((i + 1) % MAX_TRACES), 150), 210, 0);
    draw_legend(&g, in);
    if (t->lanes == 0 || t->now[0].count < 2)
        return;

    const bool bins = !t->bands && !t->smoothed;
    const peak marked = in->marker_hz == 0 ? (peak){0}
                        : bins             ? peak_near(&g, t, in->marker_hz)
                                           : (peak){in->marker_hz, wf_curve_at(&t->now[0], in->marker_hz)};
    if (box_holds(g.box, x, y))
        draw_pointer(&g, t, marked, x, y, s->tuning.a4_hz);
    if (marked.hz > 0 && !t->bands)
        draw_harmonics(&g, t, marked);
    peak peaks[LABELLED_PEAKS];
    const uint32_t count = bins ? find_peaks(t, g.axis.low_hz, g.axis.high_hz, peaks, LABELLED_PEAKS) : 0;
    for (uint32_t i = 0; i < count && peaks[i].db > g.low_db; i++)
        mark_peak(&g, peaks[i]);
}

const view_ops spectrum_view = {draw_frame, draw_audio};
