#include "messages.h"

#include <string.h>

void draw_status(const painter *p, box b, const scene *s)
{
    const int32_t space = px(p, 11);
    fill(&p->canvas, b, PANEL);
    for (size_t i = 0, drawn = 0; i < STATUS_FIELDS; i++) {
        const char *text = s->status[i].text.text;
        const int32_t width = text_width(p, FONT_SMALL, text) + 2 * space;
        if (!*text || (drawn && width > b.w))
            continue;
        if (drawn++)
            fill(&p->canvas, box_inset((box){b.x, b.y, px(p, 1), b.h}, 0, px(p, 6)), RULE);
        draw_text(p, box_inset(cut_left(&b, MIN(width, b.w)), space, 0), ALIGN_LEFT, FONT_SMALL,
                  tone_colour(s->status[i].tone), text);
    }
}

enum { MOST_LINES = 4 };

/* Breaks `text` in place at spaces and returns the number of lines. The last takes whatever is left. */
static int32_t wrap(const painter *p, char *text, int32_t width, const char *lines[MOST_LINES])
{
    int32_t count = 0;
    lines[count++] = text;
    while (count < MOST_LINES && text_width(p, FONT_BODY, text) > width) {
        char *end = NULL;
        for (char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
            *space = '\0';
            const bool fits = text_width(p, FONT_BODY, text) <= width;
            *space = ' ';
            if (end && !fits)
                break;
            end = space;
        }
        if (!end)
            break;
        *end = '\0';
        lines[count++] = text = end + 1;
    }
    return count;
}

void draw_notice(const painter *p, box plot, const scene *s)
{
    if (!*s->notice)
        return;
    char text[sizeof s->notice];
    const char *lines[MOST_LINES];
    const int32_t padding = px(p, 14), height = px(p, 19), room = plot.w - 4 * padding;
    const int32_t count = wrap(p, memcpy(text, s->notice, sizeof text), room, lines);
    int32_t width = 0;
    for (int32_t i = 0; i < count; i++)
        width = MAX(width, MIN(text_width(p, FONT_BODY, lines[i]), room));

    box b = {plot.x + (plot.w - width) / 2 - padding, plot.y + padding, width + 2 * padding,
             count * height + padding};
    draw_panel(p, b, mix(PANEL, tone_colour(s->notice_tone), 190));
    b = box_inset(b, padding, padding / 2);
    for (int32_t i = 0; i < count; i++)
        draw_text(p, cut_top(&b, height), ALIGN_CENTRE, FONT_BODY, BRIGHT, lines[i]);
}

void draw_help(const painter *p, const toolbar *t, const scene *s)
{
    struct {
        label key;
        const char *action;
    } rows[CONTROLS + 3] = {0};
    int32_t count = 0;
    for (int32_t control = 0; control < BUTTON_HELP; control++) {
        if (t->controls[control].w > 0) {
            rows[count].key = control_key(s, control);
            rows[count++].action = control_tip(s, control);
        }
    }
    static const char *const others[][2] = {{"X", "Clear the clip marks, as a click on the meters does"},
                                            {"F11", "Full screen"},
                                            {"Ctrl+Q", "Quit"}};
    for (size_t i = 0; i < COUNT(others); i++) {
        rows[count].key = label_of("%s", others[i][0]);
        rows[count++].action = others[i][1];
    }

    const box whole = p->canvas.clip;
    const int32_t padding = px(p, 18), height = px(p, 24), title = px(p, 34);
    box b = box_inset(whole, (whole.w - px(p, 500)) / 2, (whole.h - count * height - title) / 2 - padding);
    tint(&p->canvas, whole, WELL, 150);
    draw_panel(p, b, RULE);
    b = box_inset(b, padding, padding);
    const box heading = box_inset(cut_top(&b, title), 0, px(p, 4));
    draw_text(p, (box){heading.x, heading.y - px(p, 6), heading.w, heading.h}, ALIGN_LEFT, FONT_TITLE, BRIGHT,
              "Keys");
    draw_text(p, (box){heading.x, heading.y - px(p, 4), heading.w, heading.h}, ALIGN_RIGHT, FONT_SMALL, DIM,
              "In a list: arrows, Enter, Esc");
    for (int32_t i = 0; i < count; i++) {
        box row = cut_top(&b, height);
        const box cap = box_inset(cut_left(&row, px(p, 56)), 0, px(p, 2));
        fill_rounded(&p->canvas, cap, 4 * p->scale, RAISED, 255);
        draw_text(p, cap, ALIGN_CENTRE, FONT_STRONG, ACCENT, rows[i].key.text);
        cut_left(&row, px(p, 14));
        draw_text(p, row, ALIGN_LEFT, FONT_BODY, BRIGHT, rows[i].action);
    }
}
