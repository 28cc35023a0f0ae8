#include "messages.h"

#include <string.h>

#include "text.h"

enum { MOST_LINES = 6 };

typedef struct {
    char text[sizeof(notice){0}.text];
    int32_t count;
    const char *lines[MOST_LINES];
} wrapped_text;

colour severity_colour(severity s)
{
    const colour colours[] = {[SEVERITY_PLAIN] = theme.dim,
                              [SEVERITY_GOOD] = theme.accent,
                              [SEVERITY_CAUTION] = theme.caution,
                              [SEVERITY_ALARM] = theme.alarm};
    return colours[s];
}

void draw_status(const painter *p, box b, const status_field fields[STATUS_FIELDS])
{
    const int32_t space = px(p, 11);
    bool is_first = true;
    fill(&p->canvas, b, theme.panel);
    for (const status_field *field = fields; field < fields + STATUS_FIELDS; field++) {
        const int32_t width = text_width(p, FONT_SMALL, field->text.text) + 2 * space;
        if (!*field->text.text || (!is_first && width > b.w))
            continue;
        if (!is_first)
            fill(&p->canvas, box_inset((box){b.x, b.y, px(p, 1), b.h}, 0, px(p, 6)), theme.rule);
        is_first = false;
        draw_text(p, box_inset(cut_left(&b, MIN(width, b.w)), space, 0), ALIGN_LEFT, FONT_SMALL,
                  severity_colour(field->severity), field->text.text);
    }
}

/* Returns the last space before which the text fits, or else the first space, or NULL if it has none. */
static char *find_break(const painter *p, font f, char *text, int32_t width)
{
    char *found = NULL;
    for (char *space = strchr(text, ' '); space; space = strchr(space + 1, ' ')) {
        *space = '\0';
        const bool fits = text_width(p, f, text) <= width;
        *space = ' ';
        if (found && !fits)
            break;
        found = space;
    }
    return found;
}

/* The last line takes whatever is left. */
static void wrap(wrapped_text *wrapped, const painter *p, font f, const char *text, int32_t width)
{
    text_copy(wrapped->text, sizeof wrapped->text, text);
    wrapped->count = 0;
    for (char *rest = wrapped->text; *rest;) {
        wrapped->lines[wrapped->count++] = rest;
        if (wrapped->count == MOST_LINES || text_width(p, f, rest) <= width)
            return;
        char *space = find_break(p, f, rest, width);
        if (!space)
            return;
        *space = '\0';
        rest = space + 1;
    }
}

int32_t count_wrapped_lines(const painter *p, font f, const char *text, int32_t width)
{
    wrapped_text wrapped;
    wrap(&wrapped, p, f, text, width);
    return wrapped.count;
}

void draw_wrapped_text(const painter *p, box b, alignment align, font f, colour ink, const char *text,
                       int32_t line_height)
{
    wrapped_text wrapped;
    wrap(&wrapped, p, f, text, b.w);
    for (int32_t i = 0; i < wrapped.count; i++)
        draw_text(p, cut_top(&b, line_height), align, f, ink, wrapped.lines[i]);
}

void draw_notice(const painter *p, box area, const notice *n)
{
    const int32_t padding = px(p, 14), height = px(p, 19), room = area.w - 4 * padding;
    wrapped_text wrapped;
    wrap(&wrapped, p, FONT_BODY, n->text, room);
    if (wrapped.count == 0)
        return;
    int32_t width = 0;
    for (int32_t i = 0; i < wrapped.count; i++)
        width = MAX(width, MIN(text_width(p, FONT_BODY, wrapped.lines[i]), room));

    const painter inside = painter_within(p, area);
    box b = {area.x + (area.w - width) / 2 - padding, area.y + padding, width + 2 * padding,
             wrapped.count * height + padding};
    draw_panel(&inside, b, mix(theme.panel, severity_colour(n->severity), 190));
    b = box_inset(b, padding, padding / 2);
    for (int32_t i = 0; i < wrapped.count; i++)
        draw_text(&inside, cut_top(&b, height), ALIGN_CENTRE, FONT_BODY, theme.ink, wrapped.lines[i]);
}
