#include "axes.h"

#include "notes.h"

enum { TICK = 4, LABEL_HEIGHT = 14, LABEL_MARGIN = 3, KEYBOARD = 16 };

box axis_row_below(const painter *p, box b)
{
    return (box){b.x, b.y + b.h, b.w, px(p, AXIS_HEIGHT)};
}

void draw_unit_below(const painter *p, box b, alignment side, const char *unit)
{
    box place = {b.x, b.y + b.h + px(p, TICK + 1), b.w, px(p, LABEL_HEIGHT)};
    if (side == ALIGN_RIGHT)
        place.w -= px(p, TICK + LABEL_MARGIN);
    draw_text(p, place, side, FONT_SMALL, theme.ink, unit);
}

ticks lane_ticks(const painter *p, const wf_axis *axis, tuning keys, int32_t height)
{
    const double gap = (double)px(p, 24) / height;
    return keys.shown ? note_ticks(axis, keys.a4_hz, gap) : frequency_ticks(axis, gap);
}

static int32_t y_at(box b, double position)
{
    return b.y + b.h - 1 - CLAMP((int32_t)(position * b.h), 0, b.h - 1);
}

int32_t x_at(box b, double position)
{
    return b.x + CLAMP((int32_t)(position * b.w), 0, b.w - 1);
}

int32_t frequency_axis_width(const painter *p, const wf_axis *axis, tuning keys, int32_t height)
{
    const ticks t = lane_ticks(p, axis, keys, height);
    int32_t widest = text_width(p, FONT_SMALL, "000k");
    for (uint32_t i = 0; i < t.count; i++)
        widest = MAX(widest, text_width(p, FONT_SMALL, t.at[i].label.text));
    return widest + px(p, TICK + LABEL_MARGIN + (keys.shown ? KEYBOARD : 0));
}

void draw_vertical_axis(const painter *p, box b, const ticks *t, alignment side)
{
    const int32_t height = px(p, LABEL_HEIGHT), hair = px(p, 1);
    box (*const cut)(box *, int32_t) = side == ALIGN_RIGHT ? cut_right : cut_left;
    const box marks = cut(&b, px(p, TICK));
    cut(&b, px(p, LABEL_MARGIN));
    box last = {0};
    for (uint32_t i = 0; i < t->count && b.h >= height; i++) {
        const int32_t y = MIN(y_at(b, t->at[i].position) - (hair - 1) / 2, b.y + b.h - hair);
        fill(&p->canvas, (box){marks.x, y, marks.w, hair}, theme.rule);
        const box text = {b.x, CLAMP(y - height / 2, b.y - 2 * hair, b.y + b.h - height + 2 * hair), b.w,
                          height};
        if (box_overlap(text, last).h > 3 * hair)
            continue;
        draw_text(p, text, side, FONT_SMALL, theme.dim, t->at[i].label.text);
        last = text;
    }
}

void draw_frequency_axis(const painter *p, box b, const wf_axis *axis, tuning keys)
{
    const ticks t = lane_ticks(p, axis, keys, b.h);
    if (keys.shown)
        draw_keyboard(p, cut_right(&b, px(p, KEYBOARD)), axis, keys.a4_hz);
    draw_vertical_axis(p, b, &t, ALIGN_RIGHT);
}

void draw_horizontal_axis(const painter *p, box b, const ticks *t)
{
    const int32_t hair = px(p, 1);
    int32_t free_from = b.x;
    for (uint32_t i = 0; i < t->count; i++) {
        const int32_t x = MIN(x_at(b, t->at[i].position), b.x + b.w - hair);
        const int32_t width = text_width(p, FONT_SMALL, t->at[i].label.text);
        const box text = {CLAMP(x - width / 2, b.x, b.x + b.w - width), b.y + px(p, TICK + 1), width,
                          px(p, LABEL_HEIGHT)};
        fill(&p->canvas, (box){x, b.y, hair, px(p, TICK)}, theme.rule);
        if (text.x >= free_from) {
            draw_text(p, text, ALIGN_LEFT, FONT_SMALL, theme.dim, t->at[i].label.text);
            free_from = text.x + width + px(p, 6);
        }
    }
}

void draw_time_axis(const painter *p, box b, double from_s, double to_s,
                    ticks (*divide)(double, double, double), const char *zero)
{
    /* Long labels need more room than the usual. */
    ticks t = divide(from_s, to_s, (double)px(p, 64) / b.w);
    int32_t width = 0;
    for (uint32_t i = 0; i < t.count; i++)
        width = MAX(width, text_width(p, FONT_SMALL, t.at[i].label.text));
    if (width > px(p, 40))
        t = divide(from_s, to_s, 1.7 * width / b.w);
    for (uint32_t i = 0; i < t.count && zero; i++)
        if (t.at[i].value == 0.0)
            t.at[i].label = label_of("%s", zero);
    draw_horizontal_axis(p, b, &t);
}

ticks upright_level_ticks(const painter *p, int32_t height, double low_db, double high_db)
{
    return level_ticks(low_db, high_db, (double)px(p, 36) / height);
}

void draw_level_axis(const painter *p, box b, double low_db, double high_db, alignment side)
{
    const ticks t = upright_level_ticks(p, b.h, low_db, high_db);
    draw_vertical_axis(p, b, &t, side);
}

void draw_grid_over(const painter *p, box b, const ticks *across, const ticks *up, colour ink,
                    uint32_t opacity)
{
    const int32_t hair = px(p, 1);
    for (uint32_t i = 0; i < up->count; i++)
        tint(&p->canvas, box_overlap(b, (box){b.x, y_at(b, up->at[i].position), b.w, hair}), ink, opacity);
    for (uint32_t i = 0; i < across->count; i++)
        tint(&p->canvas, box_overlap(b, (box){x_at(b, across->at[i].position), b.y, hair, b.h}), ink,
             opacity);
}

void draw_grid(const painter *p, box b, const ticks *across, const ticks *up)
{
    fill(&p->canvas, b, theme.well);
    draw_grid_over(p, b, across, up, theme.panel, 255);
}

void draw_plot_frame(const painter *p, box plot, colormap map)
{
    if (overlay_theme(map)->kind == THEME_LIGHT)
        outline(&p->canvas, box_inset(plot, -px(p, 1), -px(p, 1)), px(p, 1), theme.rule, 255);
}

void draw_colour_bar(const painter *p, box b, const shades *s)
{
    const box bar = cut_left(&b, px(p, 10));
    for (int32_t y = 0; y < bar.h; y++)
        fill(&p->canvas, (box){bar.x, bar.y + y, bar.w, 1},
             shade_at(s, 1.0f - ((float)y + 0.5f) / (float)bar.h));
    draw_level_axis(p, b, (double)s->low_db, (double)s->high_db, ALIGN_LEFT);
}
