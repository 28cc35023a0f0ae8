#include "pane_control.h"

#include <math.h>
#include <string.h>

#include "go_to_time.h"
#include "navigation.h"
#include "presets.h"
#include "shortcuts.h"
#include "text.h"

static notices *notices_of(const pane_control *control)
{
    return control->list.context->notices;
}

static bool arrange(pane_control *control, const char *text, choice_origin origin, error_text *error)
{
    layout wanted;
    return layout_parse(text, &wanted, error) && pane_list_arrange(&control->list, &wanted, origin, error);
}

bool pane_control_begin(pane_control *control, error_text *error)
{
    const settings *base = control->list.base;
    control->is_from_option = setting_was_given(base, SETTING(layout));
    if (control->is_from_option)
        return arrange(control, base->layout, CHOSEN_FOR_RUN, error);
    error_text reason;
    if (arrange(control, base->layout, CHOSEN_EARLIER, &reason))
        return true;
    notices_post(notices_of(control), SEVERITY_CAUTION, "The remembered layout is not used: %s", reason.text);
    return arrange(control, NULL, CHOSEN_EARLIER, error);
}

static void save_layout(pane_control *control, const char *typed)
{
    label name;
    text_copy(name.text, sizeof name.text, typed);
    layout present;
    char text[LAYOUT_TEXT_SIZE];
    pane_list_describe(&control->list, true, &present);
    layout_print(&present, text);
    if (preferences_set_layout(&control->saved->current, name.text, text))
        notices_post(notices_of(control), SEVERITY_GOOD, "The layout is saved as \"%s\".", name.text);
    else
        notices_post(notices_of(control), SEVERITY_CAUTION,
                     "%d layouts are saved, which is the limit. Forget one first.", MAX_SAVED_LAYOUTS);
    control->saved->has_changes = true;
}

static void forget_layout(pane_control *control, size_t index)
{
    const label name = control->saved->current.layouts[index].name;
    preferences_set_layout(&control->saved->current, name.text, "");
    control->saved->has_changes = true;
    notices_post(notices_of(control), SEVERITY_PLAIN, "The layout \"%s\" is forgotten.", name.text);
}

static bool close_pane(pane_list *list, error_text *error)
{
    if (list->count == 1)
        return FAILED(error, "This is the only pane. Ctrl+Q quits.");
    pane_list_close(list, list->focus);
    return true;
}

static void swap_with_next(pane_list *list)
{
    const uint32_t moved = list->focus;
    pane_list_move_focus(list, 1);
    pane_list_swap(list, moved, list->focus);
    list->focus = moved;
}

/* A job needs all of its settings, whatever the user had before. Only the channel and the colours stay. */
static void fill_in_defaults(layout_pane *described)
{
    const view_type *type = view_types[described->type];
    const bool has_preset = *described->values[setting_index(SETTING(preset))].text != '\0';
    for (size_t i = 0; i < type->setting_count; i++) {
        const setting *row = setting_row(type->settings[i]);
        label *value = &described->values[setting_index(row->id)];
        const bool stays = row->id == SETTING(mix) || row->id == SETTING(colormap);
        if (row->scope != SCOPE_PANE || !row->is_remembered || stays || *value->text)
            continue;
        if (!has_preset || !is_preset_setting(row->id))
            *value = label_of("%s", setting_usual_text(row));
    }
}

static bool use_named_layout(pane_control *control, ui_command command, error_text *error)
{
    const bool is_job = command.action == ACTION_USE_JOB_LAYOUT;
    const char *text =
        is_job ? job_layouts[command.item].text : control->saved->current.layouts[command.item].text;
    layout wanted;
    if (!layout_parse(text, &wanted, error))
        return false;
    if (is_job && wanted.pane_count > 1)
        for (uint32_t place = 0; place < wanted.pane_count; place++)
            fill_in_defaults(&wanted.panes[place]);
    control->is_from_option = false;
    control->list.context->timeline->is_frozen = false;
    return pane_list_arrange(&control->list, &wanted, CHOSEN_BY_NAME, error);
}

static bool change_layout(pane_control *control, ui_command command, error_text *error)
{
    pane_list *list = &control->list;
    switch (command.action) {
    case ACTION_SHOW_VIEW:
        return pane_show(list->at[list->focus], command.item, error);
    case ACTION_SPLIT:
        return pane_list_split(list, list->focus, (split_kind)command.subject, command.item, error);
    case ACTION_CLOSE_PANE:
        return close_pane(list, error);
    case ACTION_SWAP_WITH_NEXT:
        swap_with_next(list);
        return true;
    default:
        return use_named_layout(control, command, error);
    }
}

bool pane_control_run(pane_control *control, ui_command command, const char *typed, error_text *complaint)
{
    view *v = pane_list_focused_view(&control->list);
    timeline *t = v->context->timeline;
    error_text error;
    switch (command.action) {
    case ACTION_VIEW_COMMAND:
        v->type->commands[command.item].run(v, v->type->commands[command.item].argument);
        break;
    case ACTION_NAVIGATE:
        view_navigate(v, shortcuts[command.item].navigation);
        break;
    case ACTION_SHOW_END:
        timeline_show_end(t);
        break;
    case ACTION_GO_TO_TIME:
        return go_to_time(t, typed, complaint);
    case ACTION_FOCUS_NEXT:
        pane_list_move_focus(&control->list, 1);
        break;
    case ACTION_SAVE_LAYOUT:
        save_layout(control, typed);
        break;
    case ACTION_FORGET_LAYOUT:
        forget_layout(control, command.item);
        break;
    default:
        if (change_layout(control, command, &error))
            control->has_changed = true;
        else
            notices_post(notices_of(control), SEVERITY_CAUTION, "%s", error.text);
    }
    return true;
}

void pane_control_open_text_file(pane_control *control, const char *file)
{
    const pane_list *list = &control->list;
    view *taker = pane_list_focused_view(list);
    for (uint32_t place = 0; place < list->count && !taker->type->open_text_file; place++)
        taker = pane_view(pane_list_nth(list, place));
    if (taker->type->open_text_file) {
        taker->type->open_text_file(taker, file);
        return;
    }
    error_text uses = {0};
    for (size_t type = 0; type < view_type_count; type++)
        if (view_types[type]->open_text_file)
            error_set(&uses, "%s%s%s on the %s view", uses.text, *uses.text ? ", or " : "",
                      view_types[type]->text_file, view_types[type]->name);
    notices_post(notices_of(control), SEVERITY_CAUTION, "Drop %s.", uses.text);
}

bool pane_control_wants_ultrasound(const pane_control *control)
{
    for (uint32_t place = 0; place < control->list.count; place++) {
        const settings *values = &pane_list_nth(&control->list, place)->settings.values;
        if (values->preset == PRESET_ULTRASOUND || matching_preset(values) == preset_names[PRESET_ULTRASOUND])
            return true;
    }
    return false;
}

static bool has_frequencies(const settings *values, const input_format *format)
{
    const wf_axis axis = frequency_axis_for(values, format->rate);
    return axis.low_hz < axis.high_hz;
}

static void displace(pane *p, setting_id id, const char *text, const char *reason)
{
    notices_post(p->context->notices, SEVERITY_PLAIN, "%s", reason);
    pane_settings_displace(&p->settings, id, text);
    p->context->needs_repaint = true;
}

/* Frequencies or a channel that the input lacks give way, and come back with the next input. */
static void fit_to_input(pane *p, const store_info *store)
{
    const settings *values = &p->settings.values;
    if (p->store != store->id)
        pane_settings_restore(&p->settings);
    p->store = store->id;
    const bool follows_input = setting_is_auto(values, SETTING(freq)) && !p->settings.is_zoomed;
    if (!follows_input && !has_frequencies(values, &store->format))
        displace(p, SETTING(freq), AUTO, "This input holds nothing that high, so all of it is shown.");
    if (wf_mix_fewest_channels(values->mix) > store->format.channels)
        displace(p, SETTING(mix), "max", "This input lacks that channel, so the loudest is shown.");
}

/* The new values become the base settings, so the pane no longer needs them as its own. */
static void remember_as_plain_settings(pane_control *control, pane_settings *chosen)
{
    for (const setting *row = setting_table; row->name; row++) {
        const size_t index = (size_t)(row - setting_table);
        if (!chosen->is_unsaved[index])
            continue;
        autosave_set(control->saved, row->id, chosen->own[index].text);
        setting_set(control->list.base, row->id, chosen->own[index].text, &(error_text){0});
        chosen->own[index] = (label){""};
    }
}

static void remember_layout(pane_control *control)
{
    layout present;
    char text[LAYOUT_TEXT_SIZE];
    pane_list_describe(&control->list, false, &present);
    layout_print(&present, text);
    const char *remembered = preferences_get(&control->saved->current, SETTING(layout));
    if (strcmp(text, *remembered ? remembered : view_types[0]->name) != 0)
        autosave_set(control->saved, SETTING(layout), text);
}

static bool has_unsaved(const pane_settings *chosen)
{
    for (size_t index = 0; index < MAX_SETTINGS; index++)
        if (chosen->is_unsaved[index])
            return true;
    return false;
}

static void remember(pane_control *control)
{
    const pane_list *list = &control->list;
    for (uint32_t place = 0; place < list->count; place++) {
        pane_settings *chosen = &pane_list_nth(list, place)->settings;
        if (!has_unsaved(chosen))
            continue;
        if (list->count == 1)
            remember_as_plain_settings(control, chosen);
        memset(chosen->is_unsaved, 0, sizeof chosen->is_unsaved);
        control->has_changed = true;
    }
    if (control->has_changed && !control->is_from_option)
        remember_layout(control);
    control->has_changed = false;
}

void pane_control_update(pane_control *control)
{
    timeline *t = control->list.context->timeline;
    t->longest_window = 0;
    for (uint32_t place = 0; place < control->list.count; place++) {
        pane *p = pane_list_nth(&control->list, place);
        if (t->store.id != 0)
            fit_to_input(p, &t->store);
        if (view_type_uses(pane_view(p)->type, SETTING(fft)))
            t->longest_window = fmax(t->longest_window, p->settings.values.fft.size);
    }
    remember(control);
}
