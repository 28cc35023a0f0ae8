#include "toolbar.h"

#include <ctype.h>

enum {
    MARGIN = 8,
    HEIGHT = 28,
    GAP = 5,
    PADDING = 9,
    ARROW = 15,
    DOT = 15,
    INPUT_LEAST = 150,
    INPUT_MOST = 280
};

static const struct {
    char key;
    const char *tip;
} buttons[] = {
    {' ', "Pause or resume the picture"},
    {'r', "Start or stop recording"},
    {'?', "List the keys"},
};

static char key_of(const scene *s, int32_t control)
{
    return *(control < MAX_MENUS ? &s->menus[control].key : &buttons[control - MAX_MENUS].key);
}

const char *control_tip(const scene *s, int32_t control)
{
    return control < MAX_MENUS ? s->menus[control].tip : buttons[control - MAX_MENUS].tip;
}

label control_key(const scene *s, int32_t control)
{
    const char key = key_of(s, control);
    return key == ' ' ? label_of("Space") : label_of("%c", toupper(key));
}

static int32_t menu_width(const painter *p, const menu *m, bool named)
{
    const int32_t name = named ? text_width(p, FONT_SMALL, m->name) + px(p, 6) : 0;
    return name + text_width(p, FONT_BODY, m->value.text) + px(p, 2 * PADDING + ARROW);
}

static int32_t settings_width(const painter *p, const scene *s, bool named)
{
    int32_t width = 0;
    for (uint32_t i = 1; i < s->menu_count; i++)
        width += menu_width(p, &s->menus[i], named) + px(p, GAP);
    return width;
}

toolbar lay_out_toolbar(const painter *p, const scene *s)
{
    const int32_t gap = px(p, GAP), height = px(p, HEIGHT), margin = px(p, MARGIN),
                  least = px(p, INPUT_LEAST);
    toolbar t = {0};
    box row = {margin, margin, p->canvas.clip.w - 2 * margin, height};
    t.named = least + settings_width(p, s, true) + px(p, 220) <= row.w;
    for (int32_t button = BUTTON_HELP; button >= (s->streaming ? BUTTON_PAUSE : BUTTON_HELP); button--) {
        t.controls[button] = cut_right(&row, t.named && button != BUTTON_HELP ? px(p, 84) : height);
        cut_right(&row, gap);
    }

    const int32_t beside = row.w - settings_width(p, s, t.named) - gap;
    const int32_t wanted =
        text_width(p, FONT_STRONG, s->menus[0].value.text) + px(p, 2 * PADDING + DOT + ARROW);
    const bool wraps = beside < least;
    t.controls[0] = cut_left(&row, CLAMP(wanted, least, wraps ? row.w : MIN(beside, px(p, INPUT_MOST))));
    cut_left(&row, gap);
    if (wraps)
        row = (box){margin, row.y + height + gap, p->canvas.clip.w - 2 * margin + gap, height};

    /* On a row that is still too short, every menu gives up the same share. */
    const int32_t needed = MAX(settings_width(p, s, t.named), 1), room = MIN(row.w, needed);
    for (uint32_t i = 1; i < s->menu_count; i++) {
        t.controls[i] = cut_left(&row, (menu_width(p, &s->menus[i], t.named) + gap) * room / needed - gap);
        cut_left(&row, gap);
    }
    t.area = (box){0, 0, p->canvas.clip.w, row.y + height + margin};
    return t;
}

int32_t control_at(const toolbar *t, int32_t x, int32_t y)
{
    for (int32_t control = 0; control < CONTROLS; control++)
        if (box_holds(t->controls[control], x, y))
            return control;
    return NO_CONTROL;
}

int32_t control_for_key(const toolbar *t, const scene *s, int32_t key)
{
    for (int32_t control = 0; control < CONTROLS; control++)
        if (t->controls[control].w > 0 && key_of(s, control) == key)
            return control;
    return NO_CONTROL;
}

static box centred(const painter *p, box b, int32_t width, int32_t height)
{
    return (box){b.x + (b.w - px(p, width)) / 2, b.y + (b.h - px(p, height)) / 2, px(p, width),
                 px(p, height)};
}

/* Pointing down, or else right. */
static void draw_arrow(const painter *p, box b, bool down, colour ink)
{
    const float left = (float)b.x, top = (float)b.y, right = (float)(b.x + b.w), bottom = (float)(b.y + b.h);
    const float x[] = {left, right, down ? (left + right) / 2 : left};
    const float y[] = {top, down ? top : (top + bottom) / 2, bottom};
    fill_triangle(&p->canvas, x, y, ink);
}

static void draw_dot(const painter *p, box b, int32_t size, colour ink)
{
    fill_rounded(&p->canvas, centred(p, b, size, size), (float)px(p, size), ink, 255);
}

static void draw_menu_button(const painter *p, box b, const scene *s, const menu *m, bool named)
{
    b = box_inset(b, px(p, PADDING), 0);
    box arrow = cut_right(&b, px(p, ARROW));
    draw_arrow(p, centred(p, cut_right(&arrow, px(p, 8)), 8, 5), true, DIM);
    if (!m->name) {
        box dot = cut_left(&b, px(p, DOT));
        draw_dot(p, cut_left(&dot, px(p, 8)), 8, tone_colour(s->input_tone));
    } else if (named) {
        box name = cut_left(&b, text_width(p, FONT_SMALL, m->name) + px(p, 6));
        name.y += px(p, 1);
        draw_text(p, name, ALIGN_LEFT, FONT_SMALL, DIM, m->name);
    }
    b.w += px(p, 5);
    draw_text(p, b, ALIGN_LEFT, m->name ? FONT_BODY : FONT_STRONG, BRIGHT, m->value.text);
}

static void draw_button(const painter *p, box b, const scene *s, int32_t button)
{
    const box icon = cut_left(&b, px(p, HEIGHT));
    const char *name = "";
    if (button == BUTTON_HELP) {
        draw_text(p, icon, ALIGN_CENTRE, FONT_STRONG, BRIGHT, "?");
    } else if (button == BUTTON_RECORD) {
        name = s->recording ? "Stop" : "Record";
        if (s->recording)
            fill_rounded(&p->canvas, centred(p, icon, 10, 10), 2 * p->scale, BRIGHT, 255);
        else
            draw_dot(p, icon, 10, ALARM);
    } else if (s->paused) {
        name = "Resume";
        draw_arrow(p, centred(p, icon, 10, 12), false, BRIGHT);
    } else {
        name = "Pause";
        box bars = centred(p, icon, 9, 10);
        fill(&p->canvas, cut_left(&bars, px(p, 3)), BRIGHT);
        fill(&p->canvas, cut_right(&bars, px(p, 3)), BRIGHT);
    }
    if (b.w > 0)
        draw_text(p, b, ALIGN_LEFT, FONT_BODY, BRIGHT, name);
}

void draw_toolbar(const painter *p, const toolbar *t, const scene *s, int32_t hovered, int32_t open)
{
    for (int32_t control = 0; control < CONTROLS; control++) {
        const box b = t->controls[control];
        if (b.w <= 0)
            continue;
        const colour plate = control == BUTTON_RECORD && s->recording ? mix(PANEL, ALARM, 170)
                             : control == open || (control == BUTTON_PAUSE && s->paused)
                                 ? mix(PANEL, ACCENT, 70)
                                 : PANEL;
        fill_rounded(&p->canvas, b, 6 * p->scale, control == hovered ? mix(plate, BRIGHT, 22) : plate, 255);
        if (control < MAX_MENUS)
            draw_menu_button(p, b, s, &s->menus[control], t->named);
        else
            draw_button(p, b, s, control);
    }
}

void draw_tooltip(const painter *p, const toolbar *t, const scene *s, int32_t control)
{
    const label key = control_key(s, control);
    const char *tip = control_tip(s, control);
    const box under = t->controls[control];
    const int32_t padding = px(p, PADDING), margin = px(p, MARGIN);
    const int32_t width = text_width(p, FONT_BODY, tip) + text_width(p, FONT_STRONG, key.text) + 3 * padding;
    const box b = {MIN(under.x, p->canvas.clip.w - margin - width), under.y + under.h + px(p, GAP), width,
                   px(p, HEIGHT)};
    draw_panel(p, b, RULE);
    draw_text(p, box_inset(b, padding, 0), ALIGN_LEFT, FONT_BODY, BRIGHT, tip);
    draw_text(p, box_inset(b, padding, 0), ALIGN_RIGHT, FONT_STRONG, ACCENT, key.text);
}
