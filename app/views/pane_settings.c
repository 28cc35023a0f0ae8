#include "pane_settings.h"

#include <assert.h>

#include "presets.h"

void pane_settings_init(pane_settings *pane, const settings *base)
{
    *pane = (pane_settings){.values = *base, .unzoomed_freq = base->freq};
}

static bool is_set_by_option(const settings *values, setting_id id)
{
    return setting_was_given(values, id) ||
           (is_preset_setting(id) && setting_was_given(values, SETTING(preset)));
}

static void choose_valid(pane_settings *pane, setting_id id, const char *text, choice_origin origin)
{
    const size_t index = setting_index(id);
    settings *values = &pane->values;
    if (origin != CHOSEN_EARLIER || !is_set_by_option(values, id))
        setting_set(values, id, text, &(error_text){0});
    if (id == SETTING(overlap)) /* A hop from an option would otherwise take its place. */
        values->hop = 0;
    if (id == SETTING(freq)) {
        pane->unzoomed_freq = values->freq;
        pane->displaced_freq = (label){""};
    }
    if (id != SETTING(preset))
        pane->own[index] = label_of("%s", text);
    pane->is_unsaved[index] |= origin == CHOSEN_NOW && setting_row(id)->is_remembered;
}

bool pane_settings_choose(pane_settings *pane, setting_id id, const char *text, choice_origin origin,
                          error_text *error)
{
    assert(setting_row(id)->scope == SCOPE_PANE);
    settings parsed = {0};
    if (!setting_set(&parsed, id, text, error))
        return false;
    choose_valid(pane, id, text, origin);
    for (size_t i = 0; id == SETTING(preset) && i < PRESET_SETTINGS; i++)
        choose_valid(pane, preset_settings[i], preset_value(parsed.preset, i), origin);
    return true;
}
