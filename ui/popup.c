#include "popup.h"

#include <math.h>

#include "commands.h"

enum { ROW = 26, PADDING = 5, INDENT = 24, MARGIN = 8 };

static label side_text(const choice *c)
{
    return c->key ? key_name(c->key) : c->detail;
}

static int32_t side_width(const painter *p, const choice *c)
{
    const label text = side_text(c);
    return *text.text ? text_width(p, FONT_SMALL, text.text) + px(p, INDENT) : 0;
}

/* Also brings the lit choice into view, since the window or the menu may have changed. */
static box place(popup *open, const painter *p, box anchor, const menu *m, int32_t *rows)
{
    const int32_t count = (int32_t)m->count, padding = px(p, PADDING), margin = px(p, MARGIN);
    box b = {anchor.x, anchor.y + anchor.h + px(p, 4), anchor.w, 0};
    for (int32_t i = 0; i < count; i++)
        b.w = MAX(b.w, text_width(p, FONT_BODY, m->choices[i].text.text) + side_width(p, &m->choices[i]) +
                           px(p, 2 * INDENT));
    b.w = MIN(b.w, p->canvas.clip.w - 2 * margin);
    b.x = MIN(b.x, p->canvas.clip.w - margin - b.w);
    *rows = CLAMP((p->canvas.clip.h - margin - b.y - 2 * padding) / px(p, ROW), 1, count);
    b.h = *rows * px(p, ROW) + 2 * padding;

    open->lit = CLAMP(open->lit, 0, count - 1);
    open->top = CLAMP(open->top, MAX(open->lit - *rows + 1, 0), MIN(open->lit, count - *rows));
    return b;
}

popup_outcome popup_handle(popup *open, const painter *p, box anchor, const menu *m, const ui_event *event)
{
    int32_t rows;
    const box b = place(open, p, anchor, m, &rows), list = box_inset(b, 0, px(p, PADDING));
    if (event->kind == EVENT_KEY) {
        const int32_t step = (event->key == KEY_DOWN) - (event->key == KEY_UP) +
                             MAX_CHOICES * ((event->key == KEY_END) - (event->key == KEY_HOME));
        open->lit += step;
        place(open, p, anchor, m, &rows);
        return event->key == KEY_ENTER ? POPUP_CHOSE : step ? POPUP_STAYS : POPUP_IGNORED;
    }
    if (event->kind == EVENT_WHEEL) {
        open->top = CLAMP(open->top - (int32_t)lround(event->up), 0, (int32_t)m->count - rows);
        open->lit = CLAMP(open->lit, open->top, open->top + rows - 1);
    }
    if (event->kind == EVENT_RELEASE || event->kind == EVENT_LEAVE)
        return POPUP_IGNORED;
    if (!box_holds(list, event->x, event->y))
        return event->kind == EVENT_PRESS && !box_holds(b, event->x, event->y) ? POPUP_DISMISSED
                                                                               : POPUP_STAYS;
    open->lit = open->top + (event->y - list.y) / px(p, ROW);
    return event->kind == EVENT_PRESS ? POPUP_CHOSE : POPUP_STAYS;
}

void draw_popup(popup *open, const painter *p, box anchor, const menu *m)
{
    int32_t rows;
    const int32_t count = (int32_t)m->count, dot = px(p, 6);
    const box b = place(open, p, anchor, m, &rows);
    box list = box_inset(b, px(p, PADDING), px(p, PADDING));
    draw_panel(p, b, RULE);
    if (rows < count) {
        const box thumb = {b.x + b.w - px(p, 5), list.y + list.h * open->top / count, px(p, 3),
                           list.h * rows / count};
        fill_rounded(&p->canvas, thumb, p->scale, DIM, 255);
    }
    for (int32_t i = open->top; i < open->top + rows; i++) {
        box row = cut_top(&list, px(p, ROW));
        if (m->choices[i].ruled && i > open->top)
            fill(&p->canvas, (box){row.x, row.y, row.w, px(p, 1)}, RULE);
        if (i == open->lit)
            fill_rounded(&p->canvas, row, 4 * p->scale, mix(PANEL, ACCENT, 55), 255);
        const box indent = cut_left(&row, px(p, INDENT));
        if (i == m->current)
            fill_rounded(&p->canvas, box_inset(indent, (indent.w - dot) / 2, (indent.h - dot) / 2),
                         (float)dot, ACCENT, 255);
        cut_right(&row, px(p, MARGIN));
        draw_text(p, cut_right(&row, side_width(p, &m->choices[i])), ALIGN_RIGHT, FONT_SMALL, DIM,
                  side_text(&m->choices[i]).text);
        draw_text(p, row, ALIGN_LEFT, FONT_BODY, BRIGHT, m->choices[i].text.text);
    }
}
