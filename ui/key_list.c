#include "key_list.h"

#include <assert.h>
#include <string.h>

/* These are in points. */
enum { PADDING = 14, COLUMN_WIDTH = 262, TALLEST_ROW = 25, KEYS_WIDTH = 66 };

void key_list_add(key_list *list, const char *keys, const char *title)
{
    assert(list->count < MAX_KEY_ROWS);
    list->rows[list->count].keys = label_of("%s", keys);
    list->rows[list->count].title = title;
    list->count++;
}

static void draw_row(const painter *p, box row, const char *keys, const char *title)
{
    const bool is_cramped = row.w < px(p, 240) || row.h < px(p, 19);
    if (!*keys) {
        draw_text(p, row, ALIGN_LEFT, FONT_STRONG, theme.ink, title);
        return;
    }
    const box cap = box_inset(cut_left(&row, px(p, KEYS_WIDTH)), 0, px(p, is_cramped ? 1 : 2));
    fill_rounded(&p->canvas, cap, 4 * p->scale, theme.raised, 255);
    draw_text(p, cap, ALIGN_CENTRE, FONT_SMALL, theme.accent, keys);
    cut_left(&row, px(p, 8));
    draw_text(p, row, ALIGN_LEFT, is_cramped ? FONT_SMALL : FONT_BODY, theme.ink,
              label_of("%.*s", (int)strcspn(title, ":"), title).text);
}

/* Returns how many rows the tallest column has if every heading starts one, or zero if that takes more
 * columns than there are. */
static int32_t rows_by_heading(const key_list *list, int32_t columns)
{
    int32_t rows = 0, most = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (!*list->rows[i].keys.text) {
            columns--;
            rows = 0;
        }
        rows++;
        most = MAX(most, rows);
    }
    return columns >= 0 ? most : 0;
}

void draw_key_list(const painter *p, const key_list *list)
{
    const box whole = p->canvas.clip;
    const int32_t padding = px(p, PADDING), columns = CLAMP(whole.w / px(p, COLUMN_WIDTH), 3, 4);
    const int32_t by_heading = rows_by_heading(list, columns);
    const int32_t rows = by_heading > 0 ? by_heading : CEIL_DIV((int32_t)list->count, columns);
    const int32_t height = MIN(px(p, TALLEST_ROW), (whole.h - 2 * padding) / MAX(rows, 1));
    const int32_t width = MIN(px(p, COLUMN_WIDTH) * columns + 2 * padding, whole.w - padding);
    const box panel = box_inset(whole, (whole.w - width) / 2, (whole.h - rows * height) / 2 - px(p, 10));
    tint(&p->canvas, whole, theme.well, 150);
    draw_panel(p, panel, theme.rule);

    box rest = box_inset(panel, padding, px(p, 10)), column = {0};
    const int32_t column_width = rest.w / columns;
    for (uint32_t i = 0; i < list->count; i++) {
        const bool is_heading = !*list->rows[i].keys.text;
        if (column.h < height || (is_heading && by_heading > 0))
            column = cut_left(&rest, column_width);
        draw_row(p, cut_top(&column, height), list->rows[i].keys.text, list->rows[i].title);
    }
}
