#include "popup.h"

#include <math.h>
#include <string.h>

#include "messages.h"

/* These are in points. */
enum {
    ROW = 26,
    PADDING = 5,
    INDENT = 24,
    MARGIN = 8,
    FIELD_WIDTH = 190,
    PROMPT_WIDTH = 360,
    COMPLAINT_WIDTH = 320,
    COMPLAINT_LINE = 16
};

enum { IN_FIELD = -1 };

typedef struct {
    box panel, field, complaint, list;
    int32_t rows;
} popup_layout;

static bool has_field(const popup *open)
{
    return open->menu.typed.action != 0;
}

void popup_open(popup *open, const menu *m)
{
    *open = (popup){.menu = *m};
    open->lit = has_field(open) ? IN_FIELD : 0;
    for (uint32_t i = 0; i < m->count; i++)
        if (m->choices[i].is_current)
            open->lit = (int32_t)i;
}

void popup_refill(popup *open, const menu *m)
{
    if (open->lit != IN_FIELD) {
        const ui_command lit = popup_choice(open);
        open->lit = (int32_t)m->safe_choice;
        for (uint32_t i = 0; i < m->count; i++)
            if (is_same_command(m->choices[i].command, lit))
                open->lit = (int32_t)i;
    }
    open->menu = *m;
}

ui_command popup_choice(const popup *open)
{
    if (open->lit == IN_FIELD || (uint32_t)open->lit >= open->menu.count)
        return open->menu.typed;
    return open->menu.choices[open->lit].command;
}

static int32_t detail_width(const painter *p, const menu_choice *c)
{
    return *c->detail.text ? text_width(p, FONT_SMALL, c->detail.text) + px(p, INDENT) : 0;
}

static int32_t wanted_width(const popup *open, const painter *p)
{
    const menu *m = &open->menu;
    int32_t width = open->anchor.w;
    for (const menu_choice *c = m->choices; c < m->choices + m->count; c++)
        width = MAX(width, text_width(p, FONT_BODY, c->text.text) + detail_width(p, c) + px(p, 2 * INDENT));
    if (has_field(open))
        width = MAX(width, MAX(px(p, m->count > 0 ? FIELD_WIDTH : PROMPT_WIDTH),
                               text_width(p, FONT_BODY, m->hint.text) + px(p, 2 * INDENT)));
    if (*open->complaint)
        width = MAX(width, px(p, COMPLAINT_WIDTH));
    return width;
}

/* It also brings the lit choice into view, since the window or the menu may have changed. */
static popup_layout lay_out(popup *open, const painter *p)
{
    const box whole = p->canvas.clip, anchor = open->anchor;
    const int32_t count = (int32_t)open->menu.count, row = px(p, ROW), padding = px(p, PADDING),
                  margin = px(p, MARGIN);
    const int32_t width = MIN(wanted_width(open, p), whole.w - 2 * margin);
    const int32_t field = has_field(open) ? row + padding * (count > 0) : 0;
    const int32_t complaint =
        count_wrapped_lines(p, FONT_SMALL, open->complaint, width - 4 * padding) * px(p, COMPLAINT_LINE) +
        padding * (*open->complaint != '\0');
    const int32_t fixed_height = 2 * padding + field + complaint;

    /* It hangs below its button, unless it would show more above it. */
    const int32_t below_y = anchor.y + anchor.h + px(p, 4);
    const int32_t below = whole.h - margin - below_y, above = anchor.y - px(p, 4) - margin;
    const bool is_above = fixed_height + count * row > below && above > below;
    popup_layout l = {.rows = MIN(MAX(((is_above ? above : below) - fixed_height) / row, 1), count)};
    l.panel = (box){.x = MIN(anchor.x, whole.w - margin - width),
                    .y = below_y,
                    .w = width,
                    .h = fixed_height + l.rows * row};
    if (is_above)
        l.panel.y = anchor.y - px(p, 4) - l.panel.h;

    l.list = box_inset(l.panel, padding, padding);
    l.field = cut_top(&l.list, field);
    l.field.h = MIN(l.field.h, row);
    l.complaint = box_inset(cut_top(&l.list, complaint), padding, 0);

    open->lit = CLAMP(open->lit, has_field(open) ? IN_FIELD : 0, count - 1);
    const int32_t shown = MAX(open->lit, 0);
    open->top = CLAMP(open->top, MAX(shown - l.rows + 1, 0), MIN(shown, count - l.rows));
    return l;
}

box popup_field_box(popup *open, const painter *p)
{
    return has_field(open) ? lay_out(open, p).field : (box){0};
}

/* Letters stay shortcuts until the field is in use, so it takes a number or a paste to begin typing. */
static bool begins_typing(const ui_event *event)
{
    if (event->kind == EVENT_COMPOSE || event->key == (WITH_CTRL | 'v'))
        return event->text && *event->text;
    return event->text && *event->text && strchr("0123456789+-.:", *event->text);
}

static popup_outcome handle_typing(popup *open, const ui_event *event)
{
    /* A menu that merely has no current choice must not take the text of the key that opened it. */
    const bool is_in_use =
        open->lit == IN_FIELD && (open->menu.count == 0 || *open->field.text || open->is_field_chosen);
    if (!has_field(open) || !(is_in_use || begins_typing(event)))
        return POPUP_IGNORED;
    const field_outcome outcome = text_field_handle(&open->field, event, open->copied);
    if (outcome == FIELD_IGNORED)
        return POPUP_IGNORED;
    open->lit = IN_FIELD;
    open->is_field_chosen = true;
    return outcome == FIELD_COPIED ? POPUP_COPIED : POPUP_HANDLED;
}

static popup_outcome handle_key(popup *open, const ui_event *event)
{
    const int32_t last = (int32_t)open->menu.count - 1;
    const popup_outcome typed = handle_typing(open, event);
    if (typed != POPUP_IGNORED)
        return typed;
    switch (event->key) {
    case KEY_ENTER:
        return open->lit == IN_FIELD && !*open->field.text ? POPUP_DISMISSED : POPUP_CHOSE;
    case KEY_UP: /* The field is reached by typing, so that Up stops at the first choice. */
        open->lit = MIN(MAX(open->lit - 1, 0), last);
        return POPUP_HANDLED;
    case KEY_DOWN:
        open->lit = MIN(open->lit + 1, last);
        return POPUP_HANDLED;
    case KEY_HOME:
        open->lit = MIN(0, last);
        return POPUP_HANDLED;
    case KEY_END:
        open->lit = last;
        return POPUP_HANDLED;
    default:
        return POPUP_IGNORED;
    }
}

static popup_outcome handle_pointer(popup *open, const painter *p, const popup_layout *l,
                                    const ui_event *event)
{
    const bool is_pressed = event->kind == EVENT_PRESS;
    if (event->kind == EVENT_RELEASE || event->kind == EVENT_LEAVE) {
        open->is_selecting_text = false;
        return POPUP_IGNORED;
    }
    if (open->is_selecting_text || (is_pressed && box_holds(l->field, event->x, event->y))) {
        text_field_point(&open->field, p, l->field, event->x, !is_pressed);
        open->lit = IN_FIELD;
        open->is_selecting_text = open->is_field_chosen = true;
        return POPUP_HANDLED;
    }
    if (event->kind == EVENT_WHEEL && l->rows > 0) {
        open->top = CLAMP(open->top - (int32_t)lround(event->up), 0, (int32_t)open->menu.count - l->rows);
        open->lit = CLAMP(open->lit, open->top, open->top + l->rows - 1);
    }
    if (!box_holds(l->list, event->x, event->y))
        return is_pressed && !box_holds(l->panel, event->x, event->y) ? POPUP_DISMISSED : POPUP_HANDLED;
    /* A pointer that is nudged does not take the keyboard from text that is being typed. */
    if (is_pressed || open->lit != IN_FIELD || !open->is_field_chosen)
        open->lit = open->top + (event->y - l->list.y) / px(p, ROW);
    return is_pressed ? POPUP_CHOSE : POPUP_HANDLED;
}

popup_outcome popup_handle(popup *open, const painter *p, const ui_event *event)
{
    const popup_layout l = lay_out(open, p);
    if (event->kind == EVENT_KEY || event->kind == EVENT_COMPOSE)
        return handle_key(open, event);
    return handle_pointer(open, p, &l, event);
}

static void draw_choice(const painter *p, box row, const menu_choice *c, bool is_lit)
{
    if (is_lit)
        fill_rounded(&p->canvas, row, 4 * p->scale, mix(theme.panel, theme.accent, 55), 255);
    const box indent = cut_left(&row, px(p, INDENT));
    const int32_t dot = px(p, 6);
    if (c->is_current)
        fill_rounded(&p->canvas, box_inset(indent, (indent.w - dot) / 2, (indent.h - dot) / 2), (float)dot,
                     theme.accent, 255);
    cut_right(&row, px(p, MARGIN));
    draw_text(p, cut_right(&row, detail_width(p, c)), ALIGN_RIGHT, FONT_SMALL, theme.dim, c->detail.text);
    draw_text(p, row, ALIGN_LEFT, FONT_BODY, theme.ink, c->text.text);
}

void draw_popup(popup *open, const painter *p)
{
    const menu *m = &open->menu;
    const int32_t count = (int32_t)m->count;
    popup_layout l = lay_out(open, p);
    draw_panel(p, l.panel, theme.rule);
    if (has_field(open))
        draw_text_field(&open->field, p, l.field, m->hint.text, open->lit == IN_FIELD);
    if (count == 0)
        cut_top(&l.complaint, px(p, PADDING));
    draw_wrapped_text(p, l.complaint, ALIGN_LEFT, FONT_SMALL, theme.caution, open->complaint,
                      px(p, COMPLAINT_LINE));

    if (l.rows < count) {
        const box thumb = {l.panel.x + l.panel.w - px(p, 5), l.list.y + l.list.h * open->top / count,
                           px(p, 3), l.list.h * l.rows / count};
        fill_rounded(&p->canvas, thumb, p->scale, theme.dim, 255);
    }
    for (int32_t i = open->top; i < open->top + l.rows; i++) {
        const box row = cut_top(&l.list, px(p, ROW));
        if (m->choices[i].is_ruled && i > open->top)
            fill(&p->canvas, (box){row.x, row.y, row.w, px(p, 1)}, theme.rule);
        draw_choice(p, row, &m->choices[i], i == open->lit);
    }
}
