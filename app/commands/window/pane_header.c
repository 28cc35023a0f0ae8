#include "pane_header.h"

#include "shortcuts.h"

/* This many points stay free, so that the header can be gripped. */
enum { GRIP_WIDTH = 16 };
/* The rest of the list is for the toolbar. */
enum { MOST_SETTING_BUTTONS = 14 };

_Static_assert(MAX_PANES *(MOST_SETTING_BUTTONS + 4) + 16 <= MAX_BUTTONS, "the list holds every button");

typedef struct {
    uint32_t count;
    button at[MOST_SETTING_BUTTONS];
    uint32_t ranks[MOST_SETTING_BUTTONS];
} setting_buttons;

static void list_settings(setting_buttons *list, const view *v, uint32_t number, const input_report *in)
{
    for (size_t i = 0; i < v->type->setting_count && list->count < MOST_SETTING_BUTTONS; i++) {
        const setting_id id = v->type->settings[i];
        const setting_menu *offered = &setting_row(id)->menu;
        if (offered->rank == 0 || !setting_has_menu(id, v, in))
            continue;
        list->ranks[list->count] = offered->rank;
        list->at[list->count++] = (button){.command = setting_menu_command(id, number, v, in),
                                           .name = label_of("%s", offered->name),
                                           .text = setting_menu_value(id, v, in),
                                           .tip = label_of("%s", offered->tip),
                                           .key = offered->key,
                                           .opens_menu = true,
                                           .is_flat = true};
    }
}

/* Takes buttons for as long as they fit, the highest rank first, and returns how many. */
static uint32_t choose_fitting(const setting_buttons *list, const painter *p, int32_t room, bool is_chosen[])
{
    uint32_t count = 0;
    for (; count < list->count; count++) {
        uint32_t best = list->count;
        for (uint32_t i = 0; i < list->count; i++)
            if (!is_chosen[i] && (best == list->count || list->ranks[i] > list->ranks[best]))
                best = i;
        room -= button_width(p, &list->at[best]) + px(p, 1);
        if (room < 0)
            break;
        is_chosen[best] = true;
    }
    return count;
}

/* A value says little without its name, so names go only if there would otherwise be no button at all. */
static void add_settings(button_list *buttons, const painter *p, box row, setting_buttons *list, bool is_dim)
{
    bool is_chosen[MOST_SETTING_BUTTONS] = {0};
    if (choose_fitting(list, p, row.w, is_chosen) == 0) {
        for (uint32_t i = 0; i < list->count; i++)
            list->at[i].name = (label){""};
        choose_fitting(list, p, row.w, is_chosen);
    }
    for (uint32_t i = 0; i < list->count; i++) {
        list->at[i].is_dim = is_dim;
        if (is_chosen[i])
            buttons_add_left(buttons, p, &row, list->at[i]);
    }
}

static button icon_button(action wanted, uint32_t number, button_icon icon, const char *tip, int32_t key)
{
    return (button){.command = pane_command(wanted, number),
                    .icon = icon,
                    .tip = label_of("%s", tip),
                    .key = key,
                    .is_flat = true,
                    .is_dim = true};
}

static button shortcut_button(action wanted, uint32_t number, button_icon icon)
{
    const shortcut *row = shortcut_for(wanted);
    return icon_button(wanted, number, icon, row->title, row->key);
}

void pane_header_add_buttons(button_list *buttons, const painter *p, const pane_list *panes, uint32_t number,
                             const input_report *in)
{
    const view *v = pane_view(panes->at[number]);
    const bool is_dim = number != panes->focus;
    box row = panes->at[number]->header;
    cut_bottom(&row, px(p, 3));
    const button title = {.command = pane_command(MENU_VIEWS, number),
                          .text = label_of("%s", v->type->title),
                          .tip = label_of("Choose the view"),
                          .opens_menu = true,
                          .is_flat = true,
                          .is_strong = true,
                          .is_dim = is_dim};
    const button add = shortcut_button(MENU_SPLIT, number, ICON_ADD);
    if (panes->count > 1)
        buttons_add_right(buttons, p, &row, shortcut_button(ACTION_CLOSE_PANE, number, ICON_CLOSE));
    if (row.w >= button_width(p, &title) + 2 * button_width(p, &add))
        buttons_add_right(buttons, p, &row, add);
    buttons_add_right(buttons, p, &row, icon_button(MENU_PANE, number, ICON_MORE, "More for this pane", 0));
    buttons_add_left(buttons, p, &row, title);
    cut_right(&row, px(p, GRIP_WIDTH));
    setting_buttons list = {0};
    list_settings(&list, v, number, in);
    add_settings(buttons, p, row, &list, is_dim);
}
