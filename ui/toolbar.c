#include "toolbar.h"

enum {
    MARGIN = 8,
    HEIGHT = 28,
    GAP = 5,
    PADDING = 9,
    ARROW = 15,
    DOT = 15,
    ONE_ROW = 1100,
    NAMED_BUTTONS = 780,
    INPUT_LEAST = 170,
    INPUT_MOST = 280
};

static const struct {
    const char *name, *tip;
} tabs[VIEWS] = {{"Spectrogram", "Frequency over time"},
                 {"Spectrum", "Averaged spectrum and octave bands"},
                 {"Scope", "Waveform and stereo image"},
                 {"Meters", "Levels, loudness and distortion"}};

const ui_command *button_command(int32_t button)
{
    static const action actions[] = {ACT_PAUSE, ACT_RECORD, ACT_HELP, ACT_PLAY, ACT_PLAY_SLOWLY};
    return button >= FIRST_TAB ? command_for_key('1' + button - FIRST_TAB, 0)
                               : command_for_action(actions[button - MAX_MENUS]);
}

static int32_t menu_width(const painter *p, const menu *m, bool named)
{
    const int32_t name = named ? text_width(p, FONT_SMALL, m->name) + px(p, 6) : 0;
    return name + text_width(p, FONT_BODY, m->value.text) + px(p, 2 * PADDING + ARROW);
}

/* Of the menus from that rank up. */
static int32_t settings_width(const painter *p, const scene *s, uint32_t rank, bool named)
{
    int32_t width = 0;
    for (uint32_t i = FIRST_SETTING_MENU; i < s->menu_count; i++)
        width += s->menus[i].rank >= rank ? menu_width(p, &s->menus[i], named) + px(p, GAP) : 0;
    return width;
}

static void lay_out_settings(const painter *p, const scene *s, toolbar *t, box row)
{
    uint32_t rank = 1;
    while (settings_width(p, s, rank, false) > row.w + px(p, GAP))
        rank++;
    t->named = settings_width(p, s, rank, true) <= row.w;
    for (uint32_t i = FIRST_SETTING_MENU; i < s->menu_count; i++) {
        if (s->menus[i].rank >= rank) {
            t->controls[i] = cut_left(&row, menu_width(p, &s->menus[i], t->named));
            cut_left(&row, px(p, GAP));
        }
    }
}

toolbar lay_out_toolbar(const painter *p, const scene *s)
{
    const int32_t gap = px(p, GAP), height = px(p, HEIGHT), margin = px(p, MARGIN),
                  width = p->canvas.clip.w - 2 * margin;
    const bool wraps = width < px(p, ONE_ROW), roomy = width >= px(p, wraps ? NAMED_BUTTONS : ONE_ROW + 300);
    const int32_t buttons[] = {BUTTON_HELP, MENU_MORE, BUTTON_RECORD, BUTTON_PAUSE};
    toolbar t = {0};
    box row = {margin, margin, width, height};
    for (size_t i = 0; i < (s->streaming ? COUNT(buttons) : 2); i++) {
        t.controls[buttons[i]] = cut_right(&row, roomy && i >= 2 ? px(p, 84) : height);
        cut_right(&row, gap);
    }

    /* The input's button is always as wide, so that the tabs stay where they are. */
    t.controls[MENU_INPUT] = cut_left(&row, CLAMP(width / 7, px(p, INPUT_LEAST), px(p, INPUT_MOST)));
    cut_left(&row, gap);
    for (int32_t tab = 0; tab < VIEWS; tab++)
        t.controls[FIRST_TAB + tab] =
            cut_left(&row, text_width(p, FONT_STRONG, tabs[tab].name) + 2 * px(p, PADDING));
    cut_left(&row, gap);
    if (wraps)
        row = (box){margin, row.y + height + gap, width, height};
    lay_out_settings(p, s, &t, row);
    t.area = (box){0, 0, p->canvas.clip.w, row.y + height + margin};
    return t;
}

void lay_out_transport(const painter *p, toolbar *t, box b)
{
    const int32_t gap = px(p, GAP), width = MIN((b.w - gap) / 2, px(p, 84));
    t->controls[BUTTON_PLAY] = cut_left(&b, width);
    cut_left(&b, gap);
    t->controls[BUTTON_SLOW] = cut_left(&b, width);
}

int32_t control_at(const toolbar *t, int32_t x, int32_t y)
{
    for (int32_t control = 0; control < CONTROLS; control++)
        if (box_holds(t->controls[control], x, y))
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

static bool is_engaged(const scene *s, int32_t control)
{
    return control == BUTTON_PAUSE    ? s->paused
           : control == BUTTON_RECORD ? s->recording
           : control == BUTTON_PLAY || control == BUTTON_SLOW
               ? s->playing && s->slowly == (control == BUTTON_SLOW)
               : false;
}

static void draw_button(const painter *p, box b, const scene *s, int32_t button)
{
    const box icon = cut_left(&b, px(p, HEIGHT));
    const char *name = "";
    if (button == BUTTON_HELP) {
        draw_text(p, icon, ALIGN_CENTRE, FONT_STRONG, BRIGHT, "?");
    } else if (button == MENU_MORE) {
        for (int32_t i = -1; i <= 1; i++)
            draw_dot(p, (box){icon.x + i * px(p, 6), icon.y, icon.w, icon.h}, 4, BRIGHT);
    } else if (button != BUTTON_PAUSE && is_engaged(s, button)) {
        name = "Stop";
        fill_rounded(&p->canvas, centred(p, icon, 10, 10), 2 * p->scale, BRIGHT, 255);
    } else if (button == BUTTON_RECORD) {
        name = "Record";
        draw_dot(p, icon, 10, ALARM);
    } else if (button != BUTTON_PAUSE || s->paused) {
        name = button == BUTTON_PAUSE ? "Go live" : button == BUTTON_PLAY ? "Play" : "Slow";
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

static void draw_tab(const painter *p, box b, const scene *s, view_kind view, bool hovered)
{
    const bool current = view == s->view;
    draw_text(p, b, ALIGN_CENTRE, current ? FONT_STRONG : FONT_BODY, current || hovered ? BRIGHT : DIM,
              tabs[view].name);
    if (current)
        fill_rounded(&p->canvas, box_inset(cut_bottom(&b, px(p, 2)), px(p, PADDING), 0), p->scale, ACCENT,
                     255);
}

void draw_toolbar(const painter *p, const toolbar *t, const scene *s, int32_t hovered, int32_t open)
{
    for (view_kind view = 0; view < VIEWS; view++)
        draw_tab(p, t->controls[FIRST_TAB + view], s, view, hovered == FIRST_TAB + (int32_t)view);
    for (int32_t control = 0; control < FIRST_TAB; control++) {
        const box b = t->controls[control];
        if (b.w <= 0)
            continue;
        const colour plate = control == BUTTON_RECORD && s->recording    ? mix(PANEL, ALARM, 170)
                             : control == open || is_engaged(s, control) ? mix(PANEL, ACCENT, 70)
                                                                         : PANEL;
        fill_rounded(&p->canvas, b, 6 * p->scale, control == hovered ? mix(plate, BRIGHT, 22) : plate, 255);
        if (control < MAX_MENUS && control != MENU_MORE)
            draw_menu_button(p, b, s, &s->menus[control], t->named);
        else
            draw_button(p, b, s, control);
    }
}

void draw_tooltip(const painter *p, const toolbar *t, const scene *s, int32_t control)
{
    const bool is_menu = control < MAX_MENUS;
    const label key = key_name(is_menu ? s->menus[control].key : button_command(control)->key);
    const char *tip = is_menu                ? s->menus[control].tip
                      : control >= FIRST_TAB ? tabs[control - FIRST_TAB].tip
                                             : button_command(control)->title;
    const box under = t->controls[control];
    const int32_t padding = px(p, PADDING), margin = px(p, MARGIN);
    const int32_t width = text_width(p, FONT_BODY, tip) + text_width(p, FONT_STRONG, key.text) + 3 * padding;
    const int32_t step = (under.y < t->area.h ? 1 : -1) * px(p, HEIGHT + GAP);
    const box b = {MIN(under.x, p->canvas.clip.w - margin - width), under.y + step, width, px(p, HEIGHT)};
    draw_panel(p, b, RULE);
    draw_text(p, box_inset(b, padding, 0), ALIGN_LEFT, FONT_BODY, BRIGHT, tip);
    draw_text(p, box_inset(b, padding, 0), ALIGN_RIGHT, FONT_STRONG, ACCENT, key.text);
}
