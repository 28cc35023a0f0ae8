#include "menus.h"

#include <assert.h>

#include "go_to_time.h"
#include "input_menu.h"
#include "layout_menu.h"
#include "shortcuts.h"

static void add_keyed(menu *m, ui_command command, label text, int32_t key)
{
    menu_choice *choice = menu_add(m, command, text);
    if (key != 0)
        choice->detail = key_name(key);
}

static void add_audio_saves(menu *m, const shortcut *row, const menu_sources *sources)
{
    const timeline *t = sources->panes->context->timeline;
    const input_report *in = &sources->input->report;
    const char *title = t->is_stream ? "Save the history" : "Save as WAV";
    if (t->selection.is_made)
        title = "Save the selection";
    add_keyed(m, shortcut_command(row), label_of("%s", title), row->key);
    for (const store_summary *earlier = in->earlier; earlier < in->earlier + in->earlier_count; earlier++)
        menu_add(
            m, (ui_command){.action = ACTION_SAVE_AUDIO, .item = earlier->id},
            label_of("Save the earlier %s (%s)", earlier->name.text, duration_label(earlier->seconds).text));
}

static void add_shortcuts(menu *m, shortcut_topic topic, const menu_sources *sources)
{
    const uint32_t first = m->count;
    for (const shortcut *row = shortcuts; row < shortcuts + shortcut_count; row++) {
        if (row->topic != topic || !row->is_in_menu)
            continue;
        if (row->action == ACTION_SAVE_AUDIO)
            add_audio_saves(m, row, sources);
        else
            add_keyed(m, shortcut_command(row), label_of("%s", row->title), row->key);
    }
    menu_rule_at(m, first);
}

static void add_view_commands(menu *m, const view_type *type)
{
    const uint32_t first = m->count;
    for (size_t i = 0; i < type->command_count; i++) {
        const view_command *c = &type->commands[i];
        if (c->run)
            add_keyed(m, (ui_command){.action = ACTION_VIEW_COMMAND, .item = i}, label_of("%s", c->title),
                      c->key);
    }
    menu_rule_at(m, first);
}

/* Adds the settings without a button: either those of the run, or those of the view that has the focus. */
static void add_settings(menu *m, bool is_of_run, const menu_sources *sources)
{
    const uint32_t first = m->count;
    const view *v = pane_list_focused_view(sources->panes);
    const input_report *in = &sources->input->report;
    for (const setting *row = setting_table; row->name; row++) {
        if ((row->scope == SCOPE_RUN) != is_of_run || !setting_has_menu(row->id, v, in))
            continue;
        const ui_command command = setting_menu_command(row->id, sources->panes->focus, v, in);
        if (!buttons_find(sources->buttons, command))
            add_keyed(m, command, label_of("%s: %s", row->menu.name, setting_menu_value(row->id, v, in).text),
                      row->menu.key);
    }
    menu_rule_at(m, first);
}

static void fill_pane_menu(menu *m, const menu_sources *sources)
{
    add_settings(m, false, sources);
    add_view_commands(m, pane_list_focused_view(sources->panes)->type);
    add_shortcuts(m, TOPIC_MOVING, sources);
    const uint32_t first = m->count;
    const shortcut *adding = shortcut_for(MENU_SPLIT);
    add_keyed(m, pane_command(MENU_SPLIT, sources->panes->focus), label_of("%s…", adding->title),
              adding->key);
    if (sources->panes->count > 1)
        menu_add(m, command_of(ACTION_SWAP_WITH_NEXT), label_of("Swap with the next pane"));
    menu_rule_at(m, first);
}

/* This menu reaches everything that has no button, for those who use only the keyboard. */
static void fill_more_menu(menu *m, const menu_sources *sources)
{
    add_shortcuts(m, TOPIC_SOUND, sources);
    add_settings(m, true, sources);
    const uint32_t first = m->count;
    menu_add(m, pane_command(MENU_PANE, sources->panes->focus),
             label_of("More for the %s…", pane_list_focused_view(sources->panes)->type->name));
    menu_rule_at(m, first);
}

static void fill_prompt(menu *m, action typed, const char *hint)
{
    m->typed = command_of(typed);
    m->hint = label_of("%s", hint);
}

void fill_menu(menu *m, ui_command opener, const menu_sources *sources)
{
    const pane_list *panes = sources->panes;
    menu_clear(m);
    switch (opener.action) {
    case MENU_INPUTS:
        fill_input_menu(m, sources->input);
        break;
    case MENU_CLEAR_HISTORY:
        fill_clear_history_menu(m);
        break;
    case MENU_CALIBRATED_CHANNEL:
        fill_calibrated_channel_menu(m, sources->input);
        break;
    case MENU_FILE_NAME:
        fill_prompt(m, ACTION_OPEN_TYPED_FILE, "Type or paste the file's path");
        break;
    case MENU_LAYOUTS:
        fill_layout_menu(m, panes, sources->preferences);
        break;
    case MENU_LAYOUT_NAME:
        fill_prompt(m, ACTION_SAVE_LAYOUT, "A name for this layout");
        break;
    case MENU_FORGET_LAYOUT:
        fill_forget_layout_menu(m, sources->preferences);
        break;
    case MENU_VIEWS:
        fill_view_menu(m, panes->at[panes->focus]->type);
        break;
    case MENU_SPLIT:
        fill_split_menu(m);
        break;
    case MENU_SETTING:
        fill_setting_menu(m, opener.subject, pane_list_focused_view(panes), &sources->input->report);
        break;
    case MENU_PANE:
        fill_pane_menu(m, sources);
        break;
    case MENU_TIME:
        fill_prompt(m, ACTION_GO_TO_TIME, go_to_time_hint(panes->context->timeline));
        break;
    default:
        assert(opener.action == MENU_MORE);
        fill_more_menu(m, sources);
    }
}
