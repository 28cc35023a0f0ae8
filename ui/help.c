#include "help.h"

#include <string.h>

#include "commands.h"

static bool is_listed(const ui_command *c, topic t, const scene *s)
{
    return c->title && c->topic == t && works_in(c, s->view);
}

static int32_t most_rows(const scene *s)
{
    int32_t most = 0;
    for (topic t = 0; t < TOPICS; t++) {
        int32_t rows = t == TOPIC_SETTINGS ? (int32_t)s->menu_count : 0;
        for (const ui_command *c = ui_commands; c->key || c->title; c++)
            rows += is_listed(c, t, s);
        most = MAX(most, rows);
    }
    return most;
}

static void draw_row(const painter *p, box row, int32_t key_width, const char *key, const char *title)
{
    const font f = row.w < px(p, 220) ? FONT_SMALL : FONT_BODY;
    const box cap = box_inset(cut_left(&row, px(p, key_width)), 0, px(p, 2));
    fill_rounded(&p->canvas, cap, 4 * p->scale, RAISED, 255);
    draw_text(p, cap, ALIGN_CENTRE, FONT_SMALL, ACCENT, key);
    cut_left(&row, px(p, 9));
    draw_text(p, row, ALIGN_LEFT, f, BRIGHT, label_of("%.*s", (int)strcspn(title, ":"), title).text);
}

static void draw_topic(const painter *p, box b, const scene *s, topic t, int32_t height)
{
    static const struct {
        const char *title;
        int32_t key_width;
    } topics[TOPICS] = {{"Settings", 52}, {"Moving about", 68}, {"Sound and more", 52}};
    draw_text(p, cut_top(&b, height + px(p, 6)), ALIGN_LEFT, FONT_STRONG, BRIGHT, topics[t].title);
    for (uint32_t i = 0; t == TOPIC_SETTINGS && i < s->menu_count; i++)
        draw_row(p, cut_top(&b, height), topics[t].key_width, key_name(s->menus[i].key).text,
                 s->menus[i].tip);
    for (const ui_command *c = ui_commands; c->key || c->title; c++)
        if (is_listed(c, t, s))
            draw_row(p, cut_top(&b, height), topics[t].key_width, c->keys ? c->keys : key_name(c->key).text,
                     c->title);
}

void draw_help(const painter *p, const scene *s)
{
    const box whole = p->canvas.clip;
    const int32_t padding = px(p, 14), rows = most_rows(s) + 1;
    const int32_t height = MIN(px(p, 25), (whole.h - 3 * padding) / rows),
                  width = MIN(px(p, 780), whole.w - padding);
    box b = box_inset(whole, (whole.w - width) / 2, (whole.h - rows * height) / 2 - padding);
    tint(&p->canvas, whole, WELL, 150);
    draw_panel(p, b, RULE);
    b = box_inset(b, padding, px(p, 10));
    const int32_t column = b.w / TOPICS;
    for (topic t = 0; t < TOPICS; t++)
        draw_topic(p, cut_left(&b, column), s, t, height);
}
