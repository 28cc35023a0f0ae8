#include "spectrogram_overlays.h"

#include "wave.h"

static int32_t x_of_frame(const view *v, int64_t frame)
{
    return x_of_time(v->state, (double)frame / timeline_rate(v->context->timeline));
}

static void draw_input_changes(const view *v, const painter *p, box plot)
{
    const event_list *inputs = &v->context->timeline->log.of[EVENT_INPUT_BEGAN];
    const int32_t height = px(p, CHIP_HEIGHT);
    for (size_t i = 1; i < inputs->count; i++) {
        const int32_t x = x_of_frame(v, inputs->at[i].frame);
        const int32_t room = i + 1 < inputs->count ? x_of_frame(v, inputs->at[i + 1].frame) - x : plot.w;
        draw_chip(p, (box){x, plot.y + plot.h - height, room, height}, ALIGN_LEFT, theme.caution,
                  inputs->at[i].input_name.text);
        tint(&p->canvas, (box){x, plot.y, px(p, 1), plot.h}, theme.caution, 220);
    }
}

/* Lost input is drawn as silence, so a bar tells the two apart. */
static void draw_gaps(const view *v, const painter *p, box plot)
{
    const timeline *t = v->context->timeline;
    const event_list *gaps = &t->log.of[EVENT_GAP];
    for (size_t i = 0; i < gaps->count; i++) {
        const store_event *gap = &gaps->at[i];
        const int32_t left = MAX(x_of_frame(v, gap->frame), plot.x - 1);
        box b = {left, plot.y, MIN(x_of_frame(v, gap->end) + 1, plot.x + plot.w) - left, plot.h};
        fill(&p->canvas, cut_bottom(&b, px(p, 3)), theme.alarm);
        if (b.w < px(p, 24))
            continue;
        const label text = label_of(
            "%s lost", duration_label(round(10 * (double)gap->lost_frames / timeline_rate(t)) / 10).text);
        if (text_width(p, FONT_SMALL, text.text) < b.w)
            draw_text(p, cut_bottom(&b, px(p, 24)), ALIGN_CENTRE, FONT_SMALL, theme.alarm, text.text);
    }
}

static void draw_waveform(const view *v, const painter *p, box plot)
{
    const spectrogram *s = v->state;
    const samples_result *wave = &s->wave;
    const double rate = timeline_rate(v->context->timeline);
    const box b = cut_bottom(&plot, plot.h / 5);
    tint(&p->canvas, b, theme.well, 200);
    tint(&p->canvas, (box){b.x, b.y + b.h / 2, b.w, px(p, 1)}, theme.ink, 40);
    draw_wave(p, b, wave->samples[0], wave->count,
              waterfall_seconds(&s->waterfall, 0) * rate - (double)wave->first,
              s->waterfall.geometry.column_s * b.w * rate,
              1.2f * wf_peak(wave->samples[0], wave->count) + 1e-9f, theme.accent);
}

/* Tries the right of the selection, its left, above it and below it, and takes the place that hides least of
 * it. The panel stays inside the plot. */
static box place_clear_of(box panel, box selected, box inside, int32_t gap)
{
    const box places[] = {{selected.x + selected.w + gap, selected.y, panel.w, panel.h},
                          {selected.x - gap - panel.w, selected.y, panel.w, panel.h},
                          {selected.x, selected.y - gap - panel.h, panel.w, panel.h},
                          {selected.x, selected.y + selected.h + gap, panel.w, panel.h}};
    int64_t least_hidden = INT64_MAX;
    for (size_t i = 0; i < COUNT(places); i++) {
        box b = places[i];
        b.x = CLAMP(b.x, inside.x, inside.x + inside.w - b.w);
        b.y = CLAMP(b.y, inside.y, inside.y + inside.h - b.h);
        const box hidden = box_overlap(b, selected);
        if ((int64_t)hidden.w * hidden.h < least_hidden) {
            least_hidden = (int64_t)hidden.w * hidden.h;
            panel = b;
        }
    }
    return panel;
}

static box draw_measures(const painter *p, box plot, box area, const selection *selected,
                         const selection_stats *stats)
{
    label peak = {"…"};
    if (stats->mean_db)
        peak = label_of("%s at %s dB", exact_hz_label(stats->peak_hz).text,
                        fixed((double)stats->peak_db, 1).text);
    const struct {
        const char *name;
        label value;
        font font;
        colour ink;
    } rows[] = {
        {"Duration", exact_duration_label(selected->to_s - selected->from_s), FONT_BODY, theme.ink},
        {"Range",
         label_of("%s – %s", exact_hz_label(selected->low_hz).text, exact_hz_label(selected->high_hz).text),
         FONT_BODY, theme.ink},
        {"Span", exact_hz_label(selected->high_hz - selected->low_hz), FONT_BODY, theme.ink},
        {"Peak", peak, FONT_STRONG, theme.accent},
    };
    const int32_t padding = px(p, 9), line = px(p, 19), names = px(p, 56);
    box b = {.w = px(p, 172) + names + 2 * padding, .h = (int32_t)COUNT(rows) * line + padding};
    if (b.w + 2 * padding > plot.w || b.h + 2 * padding > plot.h)
        return (box){0};
    const box inside = box_inset(plot, padding, padding);
    b = place_clear_of(b, area, inside, padding);

    const box panel = b;
    draw_panel(p, b, theme.rule);
    b = box_inset(b, padding, padding / 2);
    for (size_t i = 0; i < COUNT(rows); i++) {
        box row = cut_top(&b, line);
        draw_text(p, cut_left(&row, names), ALIGN_LEFT, FONT_SMALL, theme.dim, rows[i].name);
        draw_text(p, row, ALIGN_LEFT, rows[i].font, rows[i].ink, rows[i].value.text);
    }
    return panel;
}

static box draw_selection(const view *v, const painter *p, box plot)
{
    const spectrogram *s = v->state;
    const selection *selected = &v->context->timeline->selection;
    const wf_axis *axis = &s->waterfall.geometry.axis;
    const int32_t hair = px(p, 1), left = x_of_time(s, selected->from_s);
    const bool shows_peak =
        s->stats.mean_db && s->stats.peak_hz > axis->low_hz && s->stats.peak_hz < axis->high_hz;
    box area = {.x = left, .w = MAX(x_of_time(s, selected->to_s) - left, hair) + hair};
    for (uint32_t from_last = 1; from_last <= s->layout.lanes; from_last++) {
        const box lane = lane_at(&s->layout, s->layout.lanes - from_last);
        area.y = y_of_hz(s, lane, selected->high_hz);
        area.h = y_of_hz(s, lane, selected->low_hz) - area.y;
        tint(&p->canvas, area, s->shading.shades.overlay->ink, 20);
        outline(&p->canvas, area, MIN(hair, area.h), s->shading.shades.overlay->ink, 220);
        if (shows_peak) {
            const box notch = {area.x - px(p, 6), y_of_hz(s, lane, s->stats.peak_hz) - hair, px(p, 6),
                               2 * hair};
            fill(&p->canvas, notch, s->shading.shades.overlay->accent);
            fill(&p->canvas, (box){area.x + area.w, notch.y, notch.w, notch.h},
                 s->shading.shades.overlay->accent);
        }
    }
    if (area.x >= plot.x + plot.w || area.x + area.w <= plot.x)
        return (box){0};
    return draw_measures(p, plot, area, selected, &s->stats);
}

box draw_spectrogram_overlays(const view *v, const painter *p)
{
    const spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    const box plot = s->layout.plot;
    draw_gaps(v, p, plot);
    draw_input_changes(v, p, plot);
    if (s->wave.lanes > 0)
        draw_waveform(v, p, plot);
    if (!isnan(t->playhead_s))
        tint(&p->canvas, (box){x_of_time(s, t->playhead_s), plot.y, px(p, t->is_playing ? 2 : 1), plot.h},
             s->shading.shades.overlay->ink, 230);
    if (!t->selection.is_made)
        return (box){0};
    return draw_selection(v, p, plot);
}
