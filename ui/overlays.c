#include "overlays.h"

#include <math.h>

#include <wavefall/meter.h>

#include "wave.h"

static int32_t x_of(box plot, const scene *s, double seconds)
{
    return plot.x + (int32_t)floor(waterfall_x(&s->waterfall, seconds));
}

static void draw_marks(const painter *p, box plot, const scene *s)
{
    for (uint32_t i = 1; i < s->mark_count; i++) {
        const int32_t x = x_of(plot, s, s->marks[i].seconds), height = px(p, CHIP_HEIGHT);
        const int32_t room = i + 1 < s->mark_count ? x_of(plot, s, s->marks[i + 1].seconds) - x : plot.w;
        draw_chip(p, (box){x, plot.y + plot.h - height, room, height}, ALIGN_LEFT, CAUTION,
                  s->marks[i].name.text);
        tint(&p->canvas, (box){x, plot.y, px(p, 1), plot.h}, CAUTION, 220);
    }
}

/* Lost input is drawn as silence, so a bar tells the two apart. */
static void draw_gaps(const painter *p, box plot, const scene *s)
{
    for (const outage *g = s->gaps; g < s->gaps + s->gap_count; g++) {
        const int32_t left = MAX(x_of(plot, s, g->from_s), plot.x - 1), bar = px(p, 3);
        box b = {left, plot.y, MIN(x_of(plot, s, g->to_s) + 1, plot.x + plot.w) - left, plot.h};
        fill(&p->canvas, cut_bottom(&b, bar), ALARM);
        const label text = label_of("%s lost", duration_label(round(10 * g->lost_s) / 10).text);
        if (text_width(p, FONT_SMALL, text.text) < b.w)
            draw_text(p, cut_bottom(&b, px(p, 24)), ALIGN_CENTRE, FONT_SMALL, ALARM, text.text);
    }
}

static void draw_closeup(const painter *p, box plot, const scene *s)
{
    const waveform *w = &s->wave;
    const box b = cut_bottom(&plot, plot.h / 5);
    tint(&p->canvas, b, WELL, 200);
    tint(&p->canvas, (box){b.x, b.y + b.h / 2, b.w, px(p, 1)}, BRIGHT, 40);
    draw_wave(p, b, w->samples, w->count, waterfall_seconds(&s->waterfall, 0) * w->rate - (double)w->first,
              s->waterfall.geometry.column_s * b.w * w->rate, 1.2f * wf_peak(w->samples, w->count) + 1e-9f,
              ACCENT);
}

/* Beside the selection if there is room, and always within the plot. */
static box draw_measures(const painter *p, box plot, box area, const selection *chosen)
{
    const label loudness = label_of("%s dB", fixed((double)chosen->peak_db, 1).text);
    const struct {
        const char *name;
        label value;
    } rows[] = {
        {"Duration", exact_duration_label(chosen->to_s - chosen->from_s)},
        {"Range",
         label_of("%s – %s", exact_hz_label(chosen->low_hz).text, exact_hz_label(chosen->high_hz).text)},
        {"Span", exact_hz_label(chosen->high_hz - chosen->low_hz)},
        {"Peak", chosen->measured ? label_of("%s at %s", exact_hz_label(chosen->peak_hz).text, loudness.text)
                                  : (label){"…"}},
    };
    const int32_t padding = px(p, 9), line = px(p, 19), names = px(p, 56);
    box b = {area.x + area.w + padding, area.y, px(p, 172) + names + 2 * padding,
             (int32_t)COUNT(rows) * line + padding};
    if (b.x + b.w + padding > plot.x + plot.w)
        b.x = area.x - padding - b.w;
    b.x = MAX(b.x, plot.x + padding);
    b.y = MAX(MIN(b.y, plot.y + plot.h - padding - b.h), plot.y + padding);
    const box panel = b;
    draw_panel(p, b, RULE);
    b = box_inset(b, padding, padding / 2);
    for (size_t i = 0; i < COUNT(rows); i++) {
        box row = cut_top(&b, line);
        const bool peak = i + 1 == COUNT(rows);
        draw_text(p, cut_left(&row, names), ALIGN_LEFT, FONT_SMALL, DIM, rows[i].name);
        draw_text(p, row, ALIGN_LEFT, peak ? FONT_STRONG : FONT_BODY, peak ? ACCENT : BRIGHT,
                  rows[i].value.text);
    }
    return panel;
}

static int32_t y_of(box lane, const wf_axis *axis, double hz)
{
    const double position = wf_axis_position(axis, CLAMP(hz, axis->low_hz, axis->high_hz));
    return lane.y + (int32_t)lround((1 - position) * lane.h);
}

static box draw_selection(const painter *p, box plot, const scene *s)
{
    const selection *chosen = &s->selection;
    const geometry *g = &s->waterfall.geometry;
    const int32_t hair = px(p, 1), left = x_of(plot, s, chosen->from_s);
    box area = {left, 0, MAX(x_of(plot, s, chosen->to_s) - left, hair) + hair, 0};
    for (uint32_t lane = g->lanes; lane-- > 0;) {
        const box b = lane_box(plot, g->lanes, lane, lane_gap(p, plot, g->lanes));
        area.y = y_of(b, &g->axis, chosen->high_hz);
        area.h = y_of(b, &g->axis, chosen->low_hz) - area.y;
        tint(&p->canvas, area, BRIGHT, 20);
        outline(&p->canvas, area, MIN(hair, area.h), BRIGHT, 220);
        if (chosen->measured && chosen->peak_hz > g->axis.low_hz && chosen->peak_hz < g->axis.high_hz) {
            const box notch = {area.x - px(p, 6), y_of(b, &g->axis, chosen->peak_hz) - hair, px(p, 6),
                               2 * hair};
            fill(&p->canvas, notch, ACCENT);
            fill(&p->canvas, (box){area.x + area.w, notch.y, notch.w, notch.h}, ACCENT);
        }
    }
    return area.x < plot.x + plot.w && area.x + area.w > plot.x ? draw_measures(p, plot, area, chosen)
                                                                : (box){0};
}

box draw_overlays(const painter *p, box plot, const scene *s)
{
    painter inside = *p;
    inside.canvas.clip = plot;
    draw_gaps(&inside, plot, s);
    draw_marks(&inside, plot, s);
    if (s->wave.count)
        draw_closeup(&inside, plot, s);
    if (!isnan(s->playhead_s))
        tint(&inside.canvas, (box){x_of(plot, s, s->playhead_s), plot.y, px(p, s->playing ? 2 : 1), plot.h},
             BRIGHT, 230);
    return s->selection.made ? draw_selection(&inside, plot, s) : (box){0};
}
