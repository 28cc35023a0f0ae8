#include "cursor.h"

#include <math.h>
#include <string.h>

#include "timeline.h"

bool read_at(const scene *s, box plot, int32_t gap, int32_t x, int32_t y, reading *r)
{
    const waterfall *w = &s->waterfall;
    const geometry *g = &w->geometry;
    for (uint32_t lane = 0; lane < g->lanes; lane++) {
        const box b = lane_box(plot, g->lanes, lane, gap);
        if (!box_holds(b, x, y))
            continue;
        const uint32_t row = (uint32_t)(b.y + b.h - 1 - y) * g->rows / (uint32_t)b.h;
        r->hz = wf_axis_hz(&g->axis, (row + 0.5) / g->rows);
        r->db = waterfall_db(w, (uint32_t)(x - b.x), lane, row);
        r->seconds = waterfall_seconds(w, x - b.x + 0.5);
        return true;
    }
    return false;
}

/* A line of the cross-hair, in two parts if it meets what is taken. */
static void draw_hair(const painter *p, box line, box taken)
{
    if (boxes_touch(line, taken)) {
        const bool across = line.w > line.h;
        tint(&p->canvas, across ? cut_left(&line, taken.x - line.x) : cut_top(&line, taken.y - line.y),
             ACCENT, 130);
        across ? cut_left(&line, taken.w) : cut_top(&line, taken.h);
    }
    tint(&p->canvas, line, ACCENT, 130);
}

/* The first corner of the pointer that has room. No width if none has. */
static box place_beside(box plot, box taken, box b, int32_t away)
{
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t x = corner / 2 ? MAX(b.x - away - b.w, plot.x) : b.x + away;
        const box tried = {x, corner % 2 ? b.y + away : b.y - away - b.h, b.w, b.h},
                  seen = box_overlap(tried, plot);
        if (seen.w == MIN(b.w, plot.w) && seen.h == b.h && !boxes_touch(tried, taken))
            return tried;
    }
    return (box){0};
}

void draw_cursor(const painter *p, box plot, box taken, const scene *s, int32_t x, int32_t y)
{
    const geometry *g = &s->waterfall.geometry;
    reading r;
    if (g->lanes == 0 || !read_at(s, plot, lane_gap(p, plot, g->lanes), x, y, &r))
        return;
    painter inside = *p;
    inside.canvas.clip = plot;
    draw_hair(&inside, (box){plot.x, y, plot.w, px(p, 1)}, taken);
    draw_hair(&inside, (box){x, plot.y, px(p, 1), plot.h}, taken);

    const bool heard = r.seconds >= s->overview.from_s || r.db > db_of(0);
    const int32_t decimals = (int32_t)CLAMP(ceil(-log10(2 * g->column_s)), 1, 6);
    const label longest =
        moment_label(s, waterfall_seconds(&s->waterfall, s->streaming ? 0 : g->width), decimals);
    const label moment = moment_label(s, r.seconds, decimals);
    /* Each field is as wide as its widest value, so that nothing moves as the numbers change. */
    const struct {
        label text;
        const char *widest;
        font font;
    } fields[] = {
        {exact_hz_label(r.hz), "000.000 kHz", FONT_STRONG},
        {note_label(r.hz, s->tuning.a4_hz), "G#10 +00¢", FONT_BODY},
        {heard ? label_of("%s dB", fixed((double)r.db, 1).text) : (label){"no audio"}, "−000.0 dB",
         FONT_BODY},
        {moment, strlen(longest.text) > strlen(moment.text) ? longest.text : moment.text, FONT_BODY},
    };
    const int32_t space = px(p, 8), away = px(p, 14);
    box b = {x, y, 2 * space, px(p, 28)};
    for (size_t i = 0; i < COUNT(fields); i++)
        b.w += text_width(p, fields[i].font, fields[i].widest) + (i ? space : 0);
    b = place_beside(plot, taken, b, away);
    if (b.w == 0)
        return;
    draw_panel(&inside, b, RULE);
    for (size_t i = 0; i < COUNT(fields); i++)
        draw_text(&inside, cut_left(&b, text_width(p, fields[i].font, fields[i].widest) + space), ALIGN_RIGHT,
                  fields[i].font, i ? BRIGHT : ACCENT, fields[i].text.text);
}
