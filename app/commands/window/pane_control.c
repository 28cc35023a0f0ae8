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
    case ACTION_USE_JOB_LAYOUT:
        return arrange(control, job_layouts[command.item].text, CHOSEN_FOR_RUN, error);
    case ACTION_USE_SAVED_LAYOUT:
        return arrange(control, control->saved->current.layouts[command.item].text, CHOSEN_FOR_RUN, error);
    default:
        swap_with_next(list);
        return true;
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
        t->is_frozen = false;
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
    for (uint32_t place = 0; place < control->list.count; place++)
        if (pane_list_nth(&control->list, place)->settings.values.preset == PRESET_ULTRASOUND)
            return true;
    return false;
}

/* A choice that suited the last input gives way if this one lacks that channel or those frequencies. */
static void fit_to_format(pane *p, const input_format *format)
{
    settings *values = &p->settings.values;
    const wf_axis axis = frequency_axis_for(values, format->rate);
    if (axis.low_hz >= axis.high_hz) {
        notices_post(p->context->notices, SEVERITY_PLAIN,
                     "This input holds nothing that high, so all of it is shown.");
        setting_set(values, SETTING(freq), ":", &(error_text){0});
        p->settings.unzoomed_freq = values->freq;
        p->context->needs_repaint = true;
    }
    if (wf_mix_fewest_channels(values->mix) > format->channels) {
        notices_post(p->context->notices, SEVERITY_PLAIN,
                     "This input lacks that channel, so the loudest is shown.");
        setting_set(values, SETTING(mix), "max", &(error_text){0});
        p->context->needs_repaint = true;
    }
}

/* With `is_all` it takes every value that the pane has made its own, and otherwise only the new ones. */
static void remember_as_plain_settings(pane_control *control, const pane_settings *chosen, bool is_all)
{
    for (const setting *row = setting_table; row->name; row++) {
        const size_t index = (size_t)(row - setting_table);
        const char *text = chosen->own[index].text;
        if (!row->is_remembered || !*text || !(is_all || chosen->is_unsaved[index]))
            continue;
        autosave_set(control->saved, row->id, text);
        setting_set(control->list.base, row->id, text, &(error_text){0});
    }
}

static void remember_layout(pane_control *control)
{
    const pane_list *list = &control->list;
    if (list->count == 1) {
        autosave_set(control->saved, SETTING(layout), pane_list_focused_view(list)->type->name);
        return;
    }
    layout present;
    char text[LAYOUT_TEXT_SIZE];
    pane_list_describe(list, false, &present);
    layout_print(&present, text);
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
    control->is_from_option &= !control->has_changed;
    const bool saves_plainly = list->count == 1 || control->is_from_option;
    bool saves_layout = control->has_changed;
    for (uint32_t place = 0; place < list->count; place++) {
        pane_settings *chosen = &pane_list_nth(list, place)->settings;
        if (!control->has_changed && !has_unsaved(chosen))
            continue;
        if (saves_plainly)
            remember_as_plain_settings(control, chosen, control->has_changed);
        else
            saves_layout = true;
        memset(chosen->is_unsaved, 0, sizeof chosen->is_unsaved);
    }
    if (saves_layout)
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
            fit_to_format(p, &t->store.format);
        if (view_type_uses(pane_view(p)->type, SETTING(fft)))
            t->longest_window = fmax(t->longest_window, p->settings.values.fft);
    }
    remember(control);
}
