#include "text_field.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text.h"

enum { PADDING = 8 };

static bool is_within_character(const char *text, size_t index)
{
    return ((unsigned char)text[index] & 0xc0) == 0x80;
}

static size_t step_back(const char *text, size_t index)
{
    if (index > 0)
        index--;
    while (index > 0 && is_within_character(text, index))
        index--;
    return index;
}

static size_t step_on(const char *text, size_t index)
{
    if (text[index])
        index++;
    while (is_within_character(text, index))
        index++;
    return index;
}

/* Puts as much of the first line of some text as fits in place of the selection. */
static void replace_selection(text_field *field, const char *text)
{
    const size_t from = MIN(field->caret, field->anchor), to = MAX(field->caret, field->anchor);
    const size_t after = strlen(field->text + to);
    char line[sizeof field->text];
    text_copy(line, sizeof field->text - from - after, text);
    const size_t length = strcspn(line, "\r\n");
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)line[i] < ' ')
            line[i] = ' ';
    memmove(field->text + from + length, field->text + to, after + 1);
    memcpy(field->text + from, line, length);
    field->caret = field->anchor = from + length;
}

static void move_caret(text_field *field, size_t index, bool extends)
{
    field->caret = index;
    if (!extends)
        field->anchor = index;
}

/* Returns whether the key moves the caret. */
static bool handle_movement(text_field *field, int32_t key, bool extends)
{
    const bool collapses = field->caret != field->anchor && !extends;
    switch (key) {
    case KEY_LEFT:
        move_caret(field, collapses ? MIN(field->caret, field->anchor) : step_back(field->text, field->caret),
                   extends);
        return true;
    case KEY_RIGHT:
        move_caret(field, collapses ? MAX(field->caret, field->anchor) : step_on(field->text, field->caret),
                   extends);
        return true;
    case KEY_HOME:
        move_caret(field, 0, extends);
        return true;
    case KEY_END:
        move_caret(field, strlen(field->text), extends);
        return true;
    case WITH_CTRL | 'a':
        field->anchor = 0;
        field->caret = strlen(field->text);
        return true;
    default:
        return false;
    }
}

field_outcome text_field_handle(text_field *field, const ui_event *event, char *copied)
{
    if (event->kind == EVENT_COMPOSE) {
        text_copy(field->composed.text, sizeof field->composed.text, event->text);
        return FIELD_HANDLED;
    }
    if (event->text) {
        field->composed = (label){""};
        replace_selection(field, event->text);
        return FIELD_HANDLED;
    }
    if (handle_movement(field, event->key, event->modifiers & WITH_SHIFT))
        return FIELD_HANDLED;

    const size_t from = MIN(field->caret, field->anchor), to = MAX(field->caret, field->anchor);
    if (event->key == KEY_BACKSPACE || event->key == KEY_DELETE) {
        if (from == to)
            field->caret = event->key == KEY_DELETE ? step_on(field->text, to) : step_back(field->text, from);
        replace_selection(field, "");
        return FIELD_HANDLED;
    }
    if (event->key == (WITH_CTRL | 'c') || event->key == (WITH_CTRL | 'x')) {
        if (from == to)
            return FIELD_HANDLED;
        snprintf(copied, sizeof field->text, "%.*s", (int)(to - from), field->text + from);
        if (event->key == (WITH_CTRL | 'x'))
            replace_selection(field, "");
        return FIELD_COPIED;
    }
    /* A key that types a character is no shortcut here. Its text comes in an event of its own. */
    const int32_t character = event->key & ~WITH_SHIFT;
    return character >= ' ' && character < KEY_DELETE ? FIELD_HANDLED : FIELD_IGNORED;
}

/* Returns where the text starts, which is left of the field if the caret would otherwise be past its end. */
static int32_t text_left(const painter *p, box inside, const char *text, size_t caret)
{
    return inside.x - MAX(text_caret_x(p, FONT_BODY, text, caret) - inside.w + px(p, 1), 0);
}

void text_field_point(text_field *field, const painter *p, box b, int32_t x, bool extends)
{
    x -= text_left(p, box_inset(b, px(p, PADDING), 0), field->text, field->caret);
    size_t nearest = 0;
    int32_t least = abs(text_caret_x(p, FONT_BODY, field->text, 0) - x);
    for (size_t index = 0; field->text[index];) {
        index = step_on(field->text, index);
        const int32_t distance = abs(text_caret_x(p, FONT_BODY, field->text, index) - x);
        if (distance < least) {
            least = distance;
            nearest = index;
        }
    }
    move_caret(field, nearest, extends);
}

void draw_text_field(const text_field *field, const painter *p, box b, const char *hint, bool is_active)
{
    const int32_t hair = px(p, 1);
    fill_rounded(&p->canvas, b, 5 * p->scale, is_active ? theme.accent : theme.rule, 255);
    fill_rounded(&p->canvas, box_inset(b, hair, hair), 4 * p->scale, theme.well, 255);
    const box inside = box_inset(b, px(p, PADDING), px(p, 4));

    /* Composed text is shown as if it had been typed and selected. */
    text_field shown = *field;
    if (*field->composed.text) {
        const size_t start = MIN(field->caret, field->anchor);
        replace_selection(&shown, field->composed.text);
        shown.anchor = start;
    }
    painter clipped = *p;
    clipped.canvas.clip = box_overlap(box_inset(inside, -hair, -3 * hair), p->canvas.clip);
    const int32_t left = text_left(p, inside, shown.text, shown.caret);
    const int32_t caret_x = left + text_caret_x(p, FONT_BODY, shown.text, shown.caret);
    const int32_t anchor_x = left + text_caret_x(p, FONT_BODY, shown.text, shown.anchor);

    tint(&clipped.canvas, (box){MIN(caret_x, anchor_x), inside.y, abs(caret_x - anchor_x), inside.h},
         theme.accent, 80);
    if (*shown.text)
        draw_text(&clipped, (box){left, b.y, text_width(p, FONT_BODY, shown.text), b.h}, ALIGN_LEFT,
                  FONT_BODY, theme.ink, shown.text);
    else
        draw_text(&clipped, (box){inside.x + 2 * hair, b.y, inside.w, b.h}, ALIGN_LEFT, FONT_BODY, theme.dim,
                  hint);
    if (is_active)
        fill(&clipped.canvas, (box){caret_x, inside.y, hair, inside.h}, theme.accent);
}
