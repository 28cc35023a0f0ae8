#include "pane_settings.h"

#include <assert.h>

#include "presets.h"

void pane_settings_init(pane_settings *pane, const settings *base)
{
    *pane = (pane_settings){.values = *base, .unzoomed_freq = base->freq};
}

static bool is_set_by_option(const settings *values, setting_id id)
{
    const bool follows_whitening = id == SETTING(range) && setting_was_given(values, SETTING(whiten));
    return setting_was_given(values, id) || follows_whitening ||
           (is_preset_setting(id) && setting_was_given(values, SETTING(preset)));
}

static void set_value(pane_settings *pane, setting_id id, const char *text)
{
    setting_set(&pane->values, id, text, &(error_text){0});
    if (id == SETTING(freq)) {
        pane->unzoomed_freq = pane->values.freq;
        pane->is_zoomed = false;
    }
}

static void choose_valid(pane_settings *pane, setting_id id, const char *text, choice_origin origin)
{
    const size_t index = setting_index(id);
    if (origin != CHOSEN_EARLIER || !is_set_by_option(&pane->values, id))
        set_value(pane, id, text);
    if (id == SETTING(overlap)) /* A hop from an option would otherwise take its place. */
        pane->values.hop = 0;
    pane->displaced[index] = (label){""};
    if (origin != CHOSEN_EARLIER)
        pane->values.given[index] = origin == CHOSEN_FOR_RUN;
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
    /* Whitening gives the levels another meaning, but it does not undo an option beside it. */
    const bool keeps_range = origin == CHOSEN_FOR_RUN && setting_was_given(&pane->values, SETTING(range));
    if (id == SETTING(whiten) && parsed.whiten != pane->values.whiten && !keeps_range)
        choose_valid(pane, SETTING(range), AUTO, origin);
    choose_valid(pane, id, text, origin);
    for (size_t i = 0; id == SETTING(preset) && i < PRESET_SETTINGS; i++)
        choose_valid(pane, preset_settings[i], preset_value(parsed.preset, i), origin);
    return true;
}

/* The band is chosen along with the scale, so with a scale of the user's it is the whole one. */
void pane_settings_resolve(pane_settings *pane, const auto_values *chosen, uint32_t rate)
{
    settings *values = &pane->values;
    settings_resolve(values, chosen, rate);
    if (!setting_is_auto(values, SETTING(freq)))
        return;
    pane->unzoomed_freq = setting_is_auto(values, SETTING(scale)) ? chosen->freq : WHOLE_INTERVAL;
    if (!pane->is_zoomed)
        values->freq = pane->unzoomed_freq;
}

void pane_settings_zoom(pane_settings *pane, interval freq)
{
    pane->values.freq = freq;
    pane->is_zoomed = true;
}

void pane_settings_unzoom(pane_settings *pane)
{
    pane->values.freq = pane->unzoomed_freq;
    pane->is_zoomed = false;
}

void pane_settings_displace(pane_settings *pane, setting_id id, const char *text)
{
    label *displaced = &pane->displaced[setting_index(id)];
    if (!*displaced->text)
        *displaced = pane->values.texts[setting_index(id)];
    set_value(pane, id, text);
}

bool pane_settings_give_way(pane_settings *pane, setting_id id)
{
    const bool is_zoom = id == SETTING(freq) && pane->is_zoomed;
    if (!is_zoom && (setting_is_auto(&pane->values, id) || is_set_by_option(&pane->values, id)))
        return false;
    pane_settings_displace(pane, id, AUTO);
    return true;
}

void pane_settings_restore(pane_settings *pane)
{
    for (const setting *row = setting_table; row->name; row++) {
        label *displaced = &pane->displaced[setting_index(row->id)];
        if (*displaced->text)
            set_value(pane, row->id, displaced->text);
        *displaced = (label){""};
    }
}
