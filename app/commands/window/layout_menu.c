#include "layout_menu.h"

#include <string.h>

#include "presets.h"
#include "text.h"

void fill_view_menu(menu *m, size_t present_type)
{
    for (size_t type = 0; type < view_type_count; type++) {
        menu_choice *choice = menu_add(m, (ui_command){.action = ACTION_SHOW_VIEW, .item = type},
                                       label_of("%s", view_types[type]->title));
        choice->detail = label_of("%s", view_types[type]->summary);
        choice->is_current = type == present_type;
    }
}

static void add_splits(menu *m, split_kind kind, const char *where)
{
    const uint32_t first = m->count;
    for (size_t type = 0; type < view_type_count; type++)
        menu_add(m, (ui_command){.action = ACTION_SPLIT, .subject = kind, .item = type},
                 label_of("%s %s", view_types[type]->title, where));
    menu_rule_at(m, first);
}

void fill_split_menu(menu *m)
{
    add_splits(m, NODE_BESIDE, "beside");
    add_splits(m, NODE_STACKED, "below");
}

/* Whether the pane has this view, and every setting that the layout gives it. */
static bool is_pane_as_described(const pane *p, const layout_pane *described)
{
    for (const setting *row = setting_table; row->name; row++) {
        const size_t index = (size_t)(row - setting_table);
        const char *wanted = described->values[index].text, *present = p->settings.values.texts[index].text;
        if (row->id == SETTING(freq)) /* They change with every zoom, and with the input. */
            continue;
        if (*wanted && row->id == SETTING(preset))
            present = matching_preset(&p->settings.values);
        if (*wanted && (!present || !text_equal_any_case(wanted, present)))
            return false;
    }
    return p->type == described->type;
}

static bool has_layout(const pane_list *panes, const char *text)
{
    layout described;
    if (!layout_parse(text, &described, &(error_text){0}) ||
        !split_tree_has_same_shape(&described.tree, &panes->tree))
        return false;
    for (uint32_t place = 0; place < panes->count; place++)
        if (!is_pane_as_described(pane_list_nth(panes, place), &described.panes[place]))
            return false;
    return true;
}

/* The user's own layouts come first. The command has no action if none fits. */
static ui_command present_layout(const pane_list *panes, const preferences *prefs)
{
    for (size_t i = 0; i < MAX_SAVED_LAYOUTS; i++)
        if (*prefs->layouts[i].name.text && has_layout(panes, prefs->layouts[i].text))
            return (ui_command){.action = ACTION_USE_SAVED_LAYOUT, .item = i};
    if (panes->count == 1)
        return (ui_command){.action = ACTION_USE_JOB_LAYOUT, .item = 0};
    for (size_t i = 0; i < job_layout_count; i++)
        if (has_layout(panes, job_layouts[i].text))
            return (ui_command){.action = ACTION_USE_JOB_LAYOUT, .item = i};
    return command_of(ACTION_NONE);
}

label present_layout_name(const pane_list *panes, const preferences *prefs)
{
    const ui_command present = present_layout(panes, prefs);
    if (present.action == ACTION_USE_SAVED_LAYOUT)
        return prefs->layouts[present.item].name;
    if (present.action == ACTION_USE_JOB_LAYOUT)
        return label_of("%s", job_layouts[present.item].name);
    return label_of("%u panes", panes->count);
}

static void add_saved_layouts(menu *m, const preferences *prefs, action chosen, const char *before)
{
    for (size_t i = 0; i < MAX_SAVED_LAYOUTS; i++)
        if (*prefs->layouts[i].name.text)
            menu_add(m, (ui_command){.action = chosen, .item = i},
                     label_of("%s%s", before, prefs->layouts[i].name.text));
}

void fill_layout_menu(menu *m, const pane_list *panes, const preferences *prefs)
{
    for (size_t i = 0; i < job_layout_count; i++)
        menu_add(m, (ui_command){.action = ACTION_USE_JOB_LAYOUT, .item = i},
                 label_of("%s", job_layouts[i].name));
    add_saved_layouts(m, prefs, ACTION_USE_SAVED_LAYOUT, "");
    const bool has_saved = m->count > job_layout_count;
    menu_rule_at(m, (uint32_t)job_layout_count);

    const ui_command present = present_layout(panes, prefs);
    for (menu_choice *choice = m->choices; choice < m->choices + m->count; choice++)
        choice->is_current = is_same_command(choice->command, present);
    menu_add(m, command_of(MENU_LAYOUT_NAME), label_of("Save this layout as…"))->is_ruled = true;
    if (has_saved)
        menu_add(m, command_of(MENU_FORGET_LAYOUT), label_of("Forget a layout…"));
}

void fill_forget_layout_menu(menu *m, const preferences *prefs)
{
    add_saved_layouts(m, prefs, ACTION_FORGET_LAYOUT, "Forget ");
}
