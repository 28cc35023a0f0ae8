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
