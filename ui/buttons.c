#include "buttons.h"

#include <assert.h>

/* These are in points. */
enum { PADDING = 9, ARROW = 15, ICON = 10, ICON_GAP = 7, NAME_GAP = 6, MARGIN = 8 };

static font font_of(const button *b)
{
    return b->is_strong ? FONT_STRONG : FONT_BODY;
}

static int32_t name_width(const painter *p, const button *b)
{
    return *b->name.text ? text_width(p, FONT_SMALL, b->name.text) + px(p, NAME_GAP) : 0;
}

int32_t button_width(const painter *p, const button *b)
{
    if (!*b->text.text)
        return px(p, b->is_flat ? BUTTON_HEIGHT - 4 : BUTTON_HEIGHT);
    int32_t width = 2 * px(p, PADDING) + name_width(p, b) + text_width(p, font_of(b), b->text.text);
    if (b->icon != ICON_NONE)
        width += px(p, ICON) + px(p, ICON_GAP);
    if (b->opens_menu)
        width += px(p, ARROW);
    return width;
}

static void add(button_list *list, const painter *p, box *row, button b, box (*cut)(box *, int32_t))
{
    assert(list->count < MAX_BUTTONS);
    const int32_t width = b.area.w > 0 ? b.area.w : button_width(p, &b);
    b.area = cut(row, CLAMP(width, 0, MAX(row->w, 0)));
    cut(row, px(p, b.is_flat ? 1 : BUTTON_GAP));
    list->at[list->count++] = b;
}

void buttons_add_left(button_list *list, const painter *p, box *row, button b)
{
    add(list, p, row, b, cut_left);
}

void buttons_add_right(button_list *list, const painter *p, box *row, button b)
{
    add(list, p, row, b, cut_right);
}

const button *buttons_find_at(const button_list *list, int32_t x, int32_t y)
{
    for (const button *b = list->at; b < list->at + list->count; b++)
        if (box_holds(b->area, x, y))
            return b;
    return NULL;
}

const button *buttons_find(const button_list *list, ui_command command)
{
    for (const button *b = list->at; b < list->at + list->count; b++)
        if (is_same_command(b->command, command))
            return b;
    return NULL;
}

static box centred(const painter *p, box b, int32_t width, int32_t height)
{
    return (box){b.x + (b.w - px(p, width)) / 2, b.y + (b.h - px(p, height)) / 2, px(p, width),
                 px(p, height)};
}

static void draw_arrow_down(const painter *p, box b, colour ink)
{
    const float left = (float)b.x, top = (float)b.y, right = (float)(b.x + b.w), bottom = (float)(b.y + b.h);
    fill_triangle(&p->canvas, (float[]){left, right, (left + right) / 2}, (float[]){top, top, bottom}, ink);
}

static void draw_arrow_right(const painter *p, box b, colour ink)
{
    const float left = (float)b.x, top = (float)b.y, right = (float)(b.x + b.w), bottom = (float)(b.y + b.h);
    fill_triangle(&p->canvas, (float[]){left, right, left}, (float[]){top, (top + bottom) / 2, bottom}, ink);
}

static void draw_dot(const painter *p, box b, int32_t size, colour ink)
{
    fill_rounded(&p->canvas, centred(p, b, size, size), (float)px(p, size), ink, 255);
}

static void draw_cross(const painter *p, box b, colour ink)
{
    for (int32_t x = 0; x < b.w; x++) {
        const float down = (float)(b.y + x), up = (float)(b.y + b.h - x);
        stroke_column(&p->canvas, b.x + x, down, down + 1, 0.8f * p->scale, ink, 255);
        stroke_column(&p->canvas, b.x + x, up - 1, up, 0.8f * p->scale, ink, 255);
    }
}

static void draw_plus(const painter *p, box b, colour ink)
{
    const int32_t arm = px(p, 5), thickness = MAX(px(p, 3) / 2, 1);
    const box middle = {b.x + (b.w - thickness) / 2, b.y + (b.h - thickness) / 2, thickness, thickness};
    fill(&p->canvas, box_inset(middle, -arm, 0), ink);
    fill(&p->canvas, box_inset(middle, 0, -arm), ink);
}

static void draw_icon(const painter *p, box place, const button *b, colour ink)
{
    box bars = centred(p, place, 9, 10);
    switch (b->icon) {
    case ICON_DOT:
        draw_dot(p, place, 9, b->dot_colour);
        break;
    case ICON_PAUSE:
        fill(&p->canvas, cut_left(&bars, px(p, 3)), ink);
        fill(&p->canvas, cut_right(&bars, px(p, 3)), ink);
        break;
    case ICON_PLAY:
        draw_arrow_right(p, centred(p, place, 10, 12), ink);
        break;
    case ICON_STOP:
        fill_rounded(&p->canvas, centred(p, place, 10, 10), 2 * p->scale, ink, 255);
        break;
    case ICON_MORE:
        for (int32_t i = -1; i <= 1; i++)
            draw_dot(p, (box){place.x + i * px(p, b->is_flat ? 5 : 6), place.y, place.w, place.h},
                     b->is_flat ? 3 : 4, ink);
        break;
    case ICON_HELP:
        draw_text(p, place, ALIGN_CENTRE, FONT_STRONG, ink, "?");
        break;
    case ICON_ADD:
        draw_plus(p, place, ink);
        break;
    case ICON_CLOSE:
        draw_cross(p, centred(p, place, 9, 9), ink);
        break;
    case ICON_NONE:
        break;
    }
}

static void draw_plate(const painter *p, const button *b, bool is_hovered, bool is_open)
{
    const colour highlight = is_open ? theme.accent : b->highlight;
    if (b->is_flat && !is_hovered && !highlight)
        return;
    colour plate = theme.panel;
    if (highlight)
        plate = mix(plate, highlight, highlight == theme.alarm ? 170 : 70);
    if (is_hovered)
        plate = mix(plate, theme.ink, 22);
    fill_rounded(&p->canvas, b->area, 6 * p->scale, plate, 255);
}

void draw_button(const painter *p, const button *b, bool is_hovered, bool is_open)
{
    const colour ink = b->is_dim && !is_hovered && !is_open ? theme.dim : theme.ink;
    draw_plate(p, b, is_hovered, is_open);
    if (!*b->text.text) {
        draw_icon(p, b->area, b, ink);
        return;
    }

    box rest = box_inset(b->area, px(p, PADDING), 0);
    if (b->opens_menu) {
        box arrow = cut_right(&rest, px(p, ARROW));
        draw_arrow_down(p, centred(p, cut_right(&arrow, px(p, 8)), 8, 5), theme.dim);
        rest.w += px(p, 4);
    }
    if (b->icon != ICON_NONE) {
        draw_icon(p, cut_left(&rest, px(p, ICON)), b, ink);
        cut_left(&rest, px(p, ICON_GAP));
    }
    box name = cut_left(&rest, name_width(p, b));
    name.y += px(p, 1);
    draw_text(p, name, ALIGN_LEFT, FONT_SMALL, theme.dim, b->name.text);
    draw_text(p, rest, ALIGN_LEFT, font_of(b), ink, b->text.text);
}

void draw_tooltip(const painter *p, box about, const char *tip, int32_t key)
{
    const box whole = p->canvas.clip;
    const label keys = key ? key_name(key) : (label){""};
    const int32_t padding = px(p, PADDING), margin = px(p, MARGIN), gap = px(p, BUTTON_GAP);
    box b = {.y = about.y + about.h + gap,
             .w = text_width(p, FONT_BODY, tip) + 2 * padding,
             .h = px(p, BUTTON_HEIGHT)};
    if (key)
        b.w += text_width(p, FONT_STRONG, keys.text) + padding;
    b.x = MAX(MIN(about.x, whole.w - margin - b.w), 0);
    if (b.y + b.h > whole.h - margin)
        b.y = about.y - gap - b.h;
    draw_panel(p, b, theme.rule);
    draw_text(p, box_inset(b, padding, 0), ALIGN_LEFT, FONT_BODY, theme.ink, tip);
    draw_text(p, box_inset(b, padding, 0), ALIGN_RIGHT, FONT_STRONG, theme.accent, keys.text);
}
