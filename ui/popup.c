#include "popup.h"

enum { ROW = 26, PADDING = 5, INDENT = 24, MARGIN = 8 };

/* Also brings the lit choice into view, since the window or the menu may have changed. */
static box place(popup *open, const painter *p, box anchor, const menu *m, int32_t *rows)
{
    const int32_t count = (int32_t)m->count, padding = px(p, PADDING), margin = px(p, MARGIN);
    box b = {anchor.x, anchor.y + anchor.h + px(p, 4), anchor.w, 0};
    for (int32_t i = 0; i < count; i++)
        b.w = MAX(b.w, text_width(p, FONT_BODY, m->choices[i].text) + px(p, INDENT + 24));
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
        open->lit += (event->value == KEY_DOWN) - (event->value == KEY_UP);
        place(open, p, anchor, m, &rows);
        return event->value == KEY_ENTER    ? POPUP_CHOSE
               : event->value == KEY_ESCAPE ? POPUP_DISMISSED
                                            : POPUP_STAYS;
    }
    if (event->kind == EVENT_WHEEL) {
        open->top = CLAMP(open->top - event->value, 0, (int32_t)m->count - rows);
        open->lit = CLAMP(open->lit, open->top, open->top + rows - 1);
    }
    if (!box_holds(list, event->x, event->y))
        return event->kind == EVENT_CLICK && !box_holds(b, event->x, event->y) ? POPUP_DISMISSED
                                                                               : POPUP_STAYS;
    open->lit = open->top + (event->y - list.y) / px(p, ROW);
    return event->kind == EVENT_CLICK ? POPUP_CHOSE : POPUP_STAYS;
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
        if (i == (int32_t)m->rule && i > open->top)
            fill(&p->canvas, (box){row.x, row.y, row.w, px(p, 1)}, RULE);
        if (i == open->lit)
            fill_rounded(&p->canvas, row, 4 * p->scale, mix(PANEL, ACCENT, 55), 255);
        const box mark = cut_left(&row, px(p, INDENT));
        if (i == m->current)
            fill_rounded(&p->canvas, box_inset(mark, (mark.w - dot) / 2, (mark.h - dot) / 2), (float)dot,
                         ACCENT, 255);
        draw_text(p, row, ALIGN_LEFT, FONT_BODY, BRIGHT, m->choices[i].text);
    }
}
