#include "keys.h"

#include "shortcuts.h"

/* The digits choose among the first this many views. */
enum { NUMBERED_VIEWS = 9 };

static uint32_t count_numbered_views(void)
{
    return (uint32_t)MIN(view_type_count, NUMBERED_VIEWS);
}

static ui_command find_command(int32_t key, const pane_list *panes, const input_report *in)
{
    const view *v = pane_list_focused_view(panes);
    for (size_t i = 0; i < v->type->command_count; i++)
        if (v->type->commands[i].key == key)
            return (ui_command){.action = ACTION_VIEW_COMMAND, .item = i};
    for (const setting *row = setting_table; row->name; row++)
        if (row->menu.key == key && setting_has_menu(row->id, v, in))
            return setting_menu_command(row->id, panes->focus, v, in);
    if (key >= '1' && key < '1' + (int32_t)count_numbered_views())
        return (ui_command){.action = ACTION_SHOW_VIEW, .item = (uint64_t)(key - '1')};
    for (const shortcut *row = shortcuts; row < shortcuts + shortcut_count; row++) {
        if (row->key != key)
            continue;
        return row->action == MENU_SPLIT ? pane_command(MENU_SPLIT, panes->focus) : shortcut_command(row);
    }
    return command_of(ACTION_NONE);
}

ui_command command_for_key(int32_t key, const pane_list *panes, const input_report *in)
{
    if (key == 0)
        return command_of(ACTION_NONE);
    const ui_command command = find_command(key, panes, in);
    const bool has_both = key & WITH_CTRL && key & WITH_SHIFT;
    if (command.action == ACTION_NONE && has_both) /* Some keyboards need Shift for a sign. */
        return find_command(key & ~WITH_SHIFT, panes, in);
    return command;
}

static void list_topic(key_list *list, shortcut_topic topic)
{
    for (const shortcut *row = shortcuts; row < shortcuts + shortcut_count; row++)
        if (row->topic == topic && row->title)
            key_list_add(list, row->keys ? row->keys : key_name(row->key).text, row->title);
}

void list_keys(key_list *list, const pane_list *panes, const input_report *in)
{
    const view *v = pane_list_focused_view(panes);
    list->count = 0;
    key_list_add(list, "", "Settings");
    for (const setting *row = setting_table; row->name; row++)
        if (row->menu.key && setting_has_menu(row->id, v, in))
            key_list_add(list, key_name(row->menu.key).text, row->menu.tip);

    key_list_add(list, "", "Moving about");
    list_topic(list, TOPIC_MOVING);

    key_list_add(list, "", "Panes and views");
    key_list_add(list, label_of("1 to %u", count_numbered_views()).text, "Choose the view");
    list_topic(list, TOPIC_PANES);
    for (const view_command *c = v->type->commands; c && c < v->type->commands + v->type->command_count; c++)
        key_list_add(list, c->key ? key_name(c->key).text : c->mouse, c->title);

    key_list_add(list, "", "Sound and files");
    list_topic(list, TOPIC_SOUND);
}
