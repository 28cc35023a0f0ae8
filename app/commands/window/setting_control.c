#include "setting_control.h"

#include <math.h>

#include "presets.h"
#include "setting_menu.h"

static void set_input_format(input_control *in, setting_id id, const char *text)
{
    settings parsed = {0};
    setting_set(&parsed, id, text, &(error_text){0});
    if (id == SETTING(rate))
        input_control_set_rate(in, parsed.rate);
    else
        input_control_set_channels(in, parsed.channels);
}

static void set_generator(const setting_control *control, setting_id id, const char *text)
{
    pane_list *panes = &control->panes->list;
    if (id == SETTING(generator_db) && panes->base->generator.kind != SIGNAL_OFF) {
        /* The new level replaces one that was given with the signal. */
        panes->base->generator.dbfs = (double)NAN;
        for (uint32_t place = 0; place < panes->count; place++)
            pane_list_nth(panes, place)->settings.values.generator.dbfs = (double)NAN;
    }
    pane_list_set_shared(panes, id, text);
    sound_control_generate(control->sound, generator_for(panes->base));
}

void setting_control_set(const setting_control *control, setting_id id, const char *text)
{
    pane_list *panes = &control->panes->list;
    const setting *row = setting_row(id);
    if (id == SETTING(rate) || id == SETTING(channels)) {
        set_input_format(control->input, id, text);
    } else if (id == SETTING(generator) || id == SETTING(generator_db)) {
        set_generator(control, id, text);
    } else if (row->scope == SCOPE_PANE) {
        view_choose(pane_list_focused_view(panes), id, text);
        panes->context->timeline->is_frozen = false;
    } else {
        pane_list_set_shared(panes, id, text);
        if (row->is_remembered)
            autosave_set(control->panes->saved, id, text);
    }
    if (id == SETTING(preset)) /* Choosing Ultrasound once more tries to reach it once more. */
        control->input->wants_ultrasound &=
            pane_list_focused_view(panes)->settings->preset != PRESET_ULTRASOUND;
}

bool setting_control_run(const setting_control *control, ui_command command, const char *typed,
                         error_text *complaint)
{
    label value = setting_menu_choice(command.subject, (uint32_t)command.item, &control->input->report);
    if (command.action == ACTION_TYPE_VALUE && !setting_menu_read(command.subject, typed, &value, complaint))
        return false;
    if (*value.text)
        setting_control_set(control, command.subject, value.text);
    return true;
}

void setting_control_update(const setting_control *control)
{
    input_control *in = control->input;
    const bool is_wanted = pane_control_wants_ultrasound(control->panes);
    const bool is_opening = in->report.serial != in->request.serial || in->report.state == INPUT_OPENING;
    if (is_wanted == in->wants_ultrasound || (is_wanted && is_opening))
        return;
    in->wants_ultrasound = is_wanted;
    if (is_wanted)
        input_control_reach_for_ultrasound(in);
}
