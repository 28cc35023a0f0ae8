#include "spectrum_draw.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "axes.h"
#include "spectrum_graph.h"

enum { LABELLED_PEAKS = 6, HARMONICS = 10 };

/* Labels are put on a graph one by one, and none covers an earlier one. */
typedef struct {
    spectrum_graph graph;
    trace trace; /* This is the chosen one. */
    box taken[2 * LABELLED_PEAKS + HARMONICS + MAX_KEPT_TRACES + 7];
    uint32_t taken_count;
    int32_t legend_bottom;
} labelling;

static void take_place(labelling *l, box b)
{
    assert(l->taken_count < COUNT(l->taken));
    l->taken[l->taken_count++] = b;
}

/* Centres a label above a point. Returns false if something is in the way. */
static bool put_label(labelling *l, int32_t x, int32_t y, colour ink, const char *text)
{
    const painter *p = &l->graph.painter;
    const box plot = l->graph.plot;
    const int32_t width = MIN(chip_width(p, text), plot.w), height = px(p, CHIP_HEIGHT);
    const box b = {CLAMP(x - width / 2, plot.x, plot.x + plot.w - width),
                   CLAMP(y - height - px(p, 4), plot.y, plot.y + plot.h - height), width, height};
    for (uint32_t i = 0; i < l->taken_count; i++)
        if (boxes_touch(b, l->taken[i]))
            return false;
    take_place(l, b);
    draw_chip(p, b, ALIGN_LEFT, ink, text);
    return true;
}

static label peak_label(peak top)
{
    return label_of("%s  %s dB", exact_hz_label(top.hz).text, fixed(top.db, 1).text);
}

/* A dot shows which peak is meant. Labelled or not, the peak is kept clear of later labels. If the legend is
 * above the highest peak, its label goes beside it. */
static void mark_peak(labelling *l, peak top, bool is_highest)
{
    const painter *p = &l->graph.painter;
    const int32_t x = graph_x_of(&l->graph, top.hz), y = (int32_t)graph_y_of(&l->graph, top.db);
    const box dot = box_inset((box){x, y, 1, 1}, -px(p, 2), -px(p, 2));
    const label text = peak_label(top);
    const int32_t beside_x = x + text_width(p, FONT_SMALL, text.text) / 2 + px(p, 14);
    bool is_labelled = put_label(l, x, y, theme.ink, text.text);
    if (!is_labelled && is_highest)
        is_labelled =
            put_label(l, beside_x, MAX(y, l->legend_bottom) + px(p, CHIP_HEIGHT + 4), theme.ink, text.text);
    if (is_labelled && !boxes_touch(dot, l->taken[l->taken_count - 1]))
        fill_rounded(&p->canvas, dot, (float)dot.w / 2, theme.ink, 255);
    take_place(l, dot);
}

/* A prominent peak within a few pixels draws the reading to itself. */
static peak read_near(const labelling *l, double hz)
{
    const double reach = px(&l->graph.painter, 6), x = graph_x_of(&l->graph, hz);
    return read_at_cursor(&l->trace, hz, graph_hz_at(&l->graph, x - reach),
                          graph_hz_at(&l->graph, x + reach));
}

static void draw_upright_line(const spectrum_graph *g, double hz, colour ink, uint32_t opacity)
{
    tint(&g->painter.canvas, (box){graph_x_of(g, hz), g->plot.y, px(&g->painter, 1), g->plot.h}, ink,
         opacity);
}

static void draw_harmonics(labelling *l, peak marked)
{
    const spectrum_graph *g = &l->graph;
    const double bin_hz = (double)(l->trace.curve->hz[1] - l->trace.curve->hz[0]);
    for (int32_t n = 1; n <= HARMONICS && n * marked.hz < g->axis.high_hz; n++) {
        const double hz = n * marked.hz;
        const peak top = peak_between(&l->trace, hz - bin_hz, hz + bin_hz);
        if (hz < g->axis.low_hz)
            continue;
        const label text =
            n == 1 ? peak_label(marked) : label_of("%d×  %s", n, fixed(top.db - marked.db, 1).text);
        draw_upright_line(g, hz, theme.caution, n == 1 ? 200 : 60);
        put_label(l, graph_x_of(g, hz), (int32_t)graph_y_of(g, top.db), theme.caution, text.text);
    }
}

/* The cursor may come from another pane. Its label then goes on the trace. */
static void draw_cursor(labelling *l, const view *v, peak marked)
{
    const spectrum_graph *g = &l->graph;
    const double hz = v->context->timeline->cursor_hz;
    if (!(hz >= g->axis.low_hz && hz <= g->axis.high_hz))
        return;
    const peak top = read_near(l, hz);
    label more = note_label(top.hz, v->settings->a4_hz);
    if (marked.hz > 0)
        more =
            label_of("Δ %s Hz, %s dB", fixed(top.hz - marked.hz, 1).text, fixed(top.db - marked.db, 1).text);
    const int32_t y = v->pointer_y >= 0 ? v->pointer_y : (int32_t)graph_y_of(g, top.db);
    draw_upright_line(g, top.hz, theme.ink, 90);
    put_label(l, graph_x_of(g, hz),
              MAX(y - px(&g->painter, 6), l->legend_bottom + px(&g->painter, CHIP_HEIGHT + 4)), theme.ink,
              label_of("%s%s  ·  %s", peak_label(top).text, l->trace.is_held ? " held" : "", more.text).text);
}

static bool is_comparable(const spectrum *s, const kept_trace *kept)
{
    return !*kept->unit.text || strcmp(kept->unit.text, spectrum_unit(s).text) == 0;
}

/* Gives each lane's number in its colour, as far as there is room, and says which one is read. */
static void draw_lane_key(labelling *l, const view *v, box row)
{
    const painter *p = &l->graph.painter;
    const spectrum *s = v->state;
    const uint32_t lanes = s->measurement.readings.lanes;
    const int32_t shown = count_lanes_on_axis(s, lanes), hidden = (int32_t)lanes - shown;
    label title = label_of("Reading channel %u", s->lane + 1);
    if (hidden > 0)
        title = label_of("%s; %d %s not in dB SPL, so not shown", title.text, hidden,
                         hidden > 1 ? "others are" : "other is");
    else if (v->context->medium == SHOWN_IN_WINDOW && row.w > px(p, 420))
        title = label_of("%s; click another trace to read that", title.text);
    if (shown > 1)
        title = label_of("%s  ·  Traces:", title.text);

    const int32_t left = row.x;
    draw_chip(p, cut_left(&row, MIN(chip_width(p, title.text), row.w)), ALIGN_LEFT, lane_colour(s->lane),
              title.text);
    for (uint32_t lane = 0; lane < lanes && shown > 1; lane++) {
        const label number = label_of("%u", lane + 1);
        const int32_t width = chip_width(p, number.text);
        if (is_lane_on_axis(s, lane) && width <= row.w)
            draw_chip(p, cut_left(&row, width), ALIGN_LEFT, lane_colour(lane), number.text);
    }
    take_place(l, (box){left, row.y, row.x - left, row.h});
}

label spectrum_about(const view *v)
{
    const spectrum *s = v->state;
    const measurement *m = &s->measurement;
    const bool has_waited = m->is_live && (double)m->readings.heard_frames > m->request.spec.rate;
    if (m->readings.lanes > 0 && has_waited && m->readings.of[0].curve.count == 0)
        return (label){"Waiting for enough audio to fill a window"};
    if (m->request.options.period == WF_RECENT)
        return measurement_about(m, v, s->lane,
                                 v->settings->average == AVERAGE_FAST ? "Fast average" : "Slow average");
    return measurement_about(m, v, s->lane, NULL);
}

static void draw_legend(labelling *l, const view *v)
{
    const painter *p = &l->graph.painter;
    const spectrum *s = v->state;
    const box plot = l->graph.plot;
    const int32_t height = px(p, CHIP_HEIGHT), below_label = px(p, 4);
    int32_t bottom = plot.y + height;
    if (s->measurement.readings.lanes > 0)
        put_label(l, plot.x, bottom + below_label,
                  measurement_is_calibrated(&s->measurement, s->lane) ? theme.accent : theme.dim,
                  label_of("%s  ·  %.70s", spectrum_unit(s).text, spectrum_about(v).text).text);
    if (s->measurement.readings.lanes > 1) {
        draw_lane_key(l, v, (box){plot.x, bottom, plot.w, height});
        bottom += height;
    }
    for (uint32_t i = 0; i < s->kept_count; i++) {
        const kept_trace *kept = &s->kept[i];
        const label text = is_comparable(s, kept)
                               ? kept->name
                               : label_of("%s is in %.25s, so not shown", kept->name.text, kept->unit.text);
        bottom += height;
        put_label(l, plot.x, bottom + below_label, theme.kept[i], text.text);
    }
    l->legend_bottom = bottom;
}

/* Counts the ringing frequencies that a table would hide in this place, and twice as many for one that rings
 * now. */
static uint32_t count_hidden(const labelling *l, const view *v, box place)
{
    const ringing_list *list = &((const spectrum *)v->state)->ringing.list;
    uint32_t count = 0;
    for (const ringing *r = list->at; r < list->at + list->count; r++)
        if (box_holds(box_inset(place, -px(&l->graph.painter, 8), 0), graph_x_of(&l->graph, r->hz), place.y))
            count += is_ringing_now(r, v->context->timeline) ? 2 : 1;
    return count;
}

/* The table goes in the top right corner, unless it hides less at the left. A line marks each of its
 * frequencies. */
static void draw_ringing(labelling *l, const view *v)
{
    const ringing_table *table = &((const spectrum *)v->state)->ringing;
    const spectrum_graph *g = &l->graph;
    const painter *p = &g->painter;
    const int32_t margin = px(p, 4);
    box right = ringing_table_size(table, p, g->plot), left = right;
    for (const ringing *r = table->list.at; r < table->list.at + table->list.count; r++)
        draw_upright_line(g, r->hz, theme.caution, is_ringing_now(r, v->context->timeline) ? 150 : 60);
    if (right.w == 0)
        return;
    left.x = g->plot.x + margin;
    left.y = l->legend_bottom + margin;
    right.x = g->plot.x + g->plot.w - right.w - margin;
    right.y = g->plot.y + margin;
    for (uint32_t i = 0; i < l->taken_count; i++)
        if (boxes_touch(right, l->taken[i]))
            right.y = left.y;
    const box place = count_hidden(l, v, left) < count_hidden(l, v, right) ? left : right;
    take_place(l, place);
    ringing_table_draw(table, v, p, place);
}

static void draw_readings(labelling *l, const view *v)
{
    const spectrum *s = v->state;
    const spectrum_graph *g = &l->graph;
    const peak marked = s->marker_hz > 0 ? read_near(l, s->marker_hz) : (peak){0};
    draw_cursor(l, v, marked);
    if (l->trace.bands > 0)
        return;
    if (marked.hz > 0)
        draw_harmonics(l, marked);
    if (l->trace.is_smoothed)
        return;
    peak peaks[LABELLED_PEAKS];
    const uint32_t count = find_peaks(&l->trace, g->axis.low_hz, g->axis.high_hz, peaks, LABELLED_PEAKS);
    for (uint32_t i = 0; i < count && peaks[i].db > g->low_db; i++)
        mark_peak(l, peaks[i], i == 0);
}

void spectrum_draw(view *v, const painter *p, bool is_whole)
{
    const spectrum *s = v->state;
    const interval range = v->settings->range;
    view_line_up(v, &v->context->frequency_plot); /* In a figure, a later pane is laid out after this one. */
    labelling l = {
        .graph = {.painter = painter_within(p, v->plot),
                  .plot = v->plot,
                  .axis = view_frequency_axis(v),
                  .low_db = range.low + s->offset_db,
                  .high_db = range.high + s->offset_db},
        .trace = trace_of_lane(s, s->lane),
    };
    const spectrum_graph *g = &l.graph;
    const ticks across = frequency_ticks(&g->axis, (double)px(p, 40) / g->plot.w);
    const ticks up = upright_level_ticks(p, g->plot.h, g->low_db, g->high_db);
    if (is_whole) {
        draw_level_axis(p, s->levels, g->low_db, g->high_db, ALIGN_RIGHT);
        draw_horizontal_axis(p, axis_row_below(p, g->plot), &across);
        if (!v->context->names_axes)
            draw_unit_below(p, s->levels, ALIGN_RIGHT, "Hz");
    }

    draw_grid(p, g->plot, &across, &up);
    graph_draw_lanes(g, s);
    for (uint32_t i = 0; i < s->kept_count; i++)
        if (is_comparable(s, &s->kept[i]))
            graph_draw_curve(g, &s->kept[i].curve, theme.kept[i], 210, 0);
    draw_legend(&l, v);
    draw_ringing(&l, v);
    if (l.trace.curve->count >= 2)
        draw_readings(&l, v);
}
