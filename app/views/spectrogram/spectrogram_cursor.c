#include "spectrogram_cursor.h"

#include <string.h>

bool spectrogram_read_pixel(const spectrogram *s, int32_t x, int32_t y, pixel_reading *reading)
{
    const waterfall *w = &s->waterfall;
    const geometry *g = &w->geometry;
    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        const box b = lane_at(&s->layout, lane);
        if (!box_holds(b, x, y))
            continue;
        const uint32_t row = (uint32_t)(b.y + b.h - 1 - y) * g->rows / (uint32_t)b.h;
        reading->hz = wf_axis_hz(&g->axis, (row + 0.5) / g->rows);
        reading->db = waterfall_db(w, (uint32_t)(x - b.x), lane, row);
        reading->seconds = waterfall_seconds(w, x - b.x + 0.5);
        return true;
    }
    return false;
}

/* Draws one line of the cross-hair, in two parts if it meets what is taken. */
static void draw_hair(const spectrogram *s, const painter *p, box line, box taken)
{
    const uint32_t opacity = 130;
    const colour ink = s->shading.shades.overlay->accent;
    if (boxes_touch(line, taken) && line.w > line.h) {
        tint(&p->canvas, cut_left(&line, taken.x - line.x), ink, opacity);
        cut_left(&line, taken.w);
    } else if (boxes_touch(line, taken)) {
        tint(&p->canvas, cut_top(&line, taken.y - line.y), ink, opacity);
        cut_top(&line, taken.h);
    }
    tint(&p->canvas, line, ink, opacity);
}

/* Returns the first corner of the pointer that has room for a box of this size. It has no width if none has.
 */
static box place_beside(box plot, box taken, box b, int32_t away)
{
    const int32_t lefts[] = {b.x + away, MAX(b.x - away - b.w, plot.x)},
                  tops[] = {b.y - away - b.h, b.y + away};
    for (size_t corner = 0; corner < 4; corner++) {
        const box tried = {lefts[corner / 2], tops[corner % 2], b.w, b.h}, seen = box_overlap(tried, plot);
        if (seen.w == MIN(b.w, plot.w) && seen.h == b.h && !boxes_touch(tried, taken))
            return tried;
    }
    return (box){0};
}

static void draw_reading(const view *v, const painter *p, box taken, const pixel_reading *reading)
{
    const spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    const time_labels times = time_labels_of(v);
    const bool has_audio = reading->seconds >= t->overview.from_s || reading->db > db_of(0);
    const int32_t decimals = (int32_t)CLAMP(ceil(-log10(2 * s->waterfall.geometry.column_s)), 1, 6);
    const label moment = time_labels_moment(&times, reading->seconds, decimals);
    const label furthest = time_labels_moment(&times, t->is_stream ? times.from_s : times.to_s, decimals);

    /* Each field is as wide as its widest value, so that nothing moves as the numbers change. */
    const struct {
        label text;
        const char *widest;
        font font;
        colour ink;
    } fields[] = {
        {exact_hz_label(reading->hz), "000.000 kHz", FONT_STRONG, theme.accent},
        {note_label(reading->hz, v->settings->a4_hz), "G#10 +00¢", FONT_BODY, theme.ink},
        {has_audio ? label_of("%s dB", fixed((double)reading->db, 1).text) : (label){"no audio"}, "−000.0 dB",
         FONT_BODY, theme.ink},
        {moment, strlen(furthest.text) > strlen(moment.text) ? furthest.text : moment.text, FONT_BODY,
         theme.ink},
    };
    const int32_t space = px(p, 8);
    box b = {v->pointer_x, v->pointer_y, space, px(p, 28)};
    size_t count = 0;
    for (; count < COUNT(fields); count++) {
        const int32_t width = text_width(p, fields[count].font, fields[count].widest) + space;
        if (b.w + width > s->layout.plot.w)
            break;
        b.w += width;
    }
    b = place_beside(s->layout.plot, taken, b, px(p, 14));
    if (b.w == 0 || count == 0)
        return;
    draw_panel(p, b, theme.rule);
    for (size_t i = 0; i < count; i++)
        draw_text(p, cut_left(&b, text_width(p, fields[i].font, fields[i].widest) + space), ALIGN_RIGHT,
                  fields[i].font, fields[i].ink, fields[i].text.text);
}

static void draw_shared_cursor(const view *v, const painter *p, box taken)
{
    const spectrogram *s = v->state;
    const timeline *t = v->context->timeline;
    const wf_axis *axis = &s->waterfall.geometry.axis;
    const box plot = s->layout.plot;
    if (!isnan(t->cursor_s))
        draw_hair(s, p, (box){x_of_time(s, t->cursor_s), plot.y, px(p, 1), plot.h}, taken);
    for (uint32_t lane = 0;
         t->cursor_hz > axis->low_hz && t->cursor_hz < axis->high_hz && lane < s->layout.lanes; lane++)
        draw_hair(s, p, (box){plot.x, y_of_hz(s, lane_at(&s->layout, lane), t->cursor_hz), plot.w, px(p, 1)},
                  taken);
}

void draw_spectrogram_cursor(const view *v, const painter *p, box taken)
{
    const spectrogram *s = v->state;
    const box plot = s->layout.plot;
    pixel_reading reading;
    if (v->pointer_x < 0) {
        draw_shared_cursor(v, p, taken);
        return;
    }
    const bool is_selecting = s->drag.kind == DRAG_NEW_SELECTION || s->drag.kind == DRAG_EDGES;
    if (is_selecting || !spectrogram_read_pixel(s, v->pointer_x, v->pointer_y, &reading))
        return;
    draw_hair(s, p, (box){plot.x, v->pointer_y, plot.w, px(p, 1)}, taken);
    draw_hair(s, p, (box){v->pointer_x, plot.y, px(p, 1), plot.h}, taken);
    draw_reading(v, p, taken, &reading);
}
