#include "preferences.h"

#include <assert.h>
#include <string.h>

#include "presets.h"
#include "text.h"

static bool is_of_input(setting_id id)
{
    return id == SETTING(signal) || id == SETTING(rate) || id == SETTING(channels);
}

const char *preferences_get(const preferences *prefs, setting_id id)
{
    return id == SETTING(layout) ? prefs->layout : prefs->values[setting_index(id)].text;
}

void preferences_set(preferences *prefs, setting_id id, const char *text)
{
    assert(setting_row(id)->is_remembered);
    if (id == SETTING(layout))
        text_copy(prefs->layout, sizeof prefs->layout, text);
    else
        prefs->values[setting_index(id)] = label_of("%s", text);
}

void preferences_apply(const preferences *prefs, settings *s, bool is_input_named)
{
    for (const setting *row = setting_table; row->name; row++) {
        const char *text = preferences_get(prefs, row->id);
        if (*text && !(is_input_named && is_of_input(row->id)))
            setting_suggest(s, row->id, text);
    }
    if (!is_input_named && *prefs->device.name)
        setting_suggest(s, SETTING(device), prefs->device.name);
    suggest_preset(s);
}

/* Returns MAX_SAVED_LAYOUTS if there is none of this name. */
static size_t find_layout(const preferences *prefs, const char *name)
{
    size_t index = 0;
    while (index < MAX_SAVED_LAYOUTS && strcmp(prefs->layouts[index].name.text, name) != 0)
        index++;
    return index;
}

static const char *layout_text(const preferences *prefs, const char *name)
{
    const size_t index = find_layout(prefs, name);
    return index < MAX_SAVED_LAYOUTS ? prefs->layouts[index].text : "";
}

bool preferences_set_layout(preferences *prefs, const char *name, const char *text)
{
    assert(*name);
    size_t index = find_layout(prefs, name);
    if (index == MAX_SAVED_LAYOUTS)
        index = find_layout(prefs, "");
    if (index == MAX_SAVED_LAYOUTS)
        return !*text;
    saved_layout *layout = &prefs->layouts[index];
    layout->name = label_of("%s", *text ? name : "");
    text_copy(layout->text, sizeof layout->text, text);
    return true;
}

static bool is_changed(const preferences *before, const preferences *after, setting_id id)
{
    return strcmp(preferences_get(before, id), preferences_get(after, id)) != 0;
}

/* An input and its format belong together, so they come from the same window. */
static void merge_settings(preferences *prefs, const preferences *before, const preferences *after)
{
    bool is_input_changed = !device_is_same_entry(&before->device, &after->device);
    for (const setting *row = setting_table; row->name; row++)
        is_input_changed |= is_of_input(row->id) && is_changed(before, after, row->id);
    if (is_input_changed)
        prefs->device = after->device;
    for (const setting *row = setting_table; row->name; row++)
        if (is_changed(before, after, row->id) || (is_input_changed && is_of_input(row->id)))
            preferences_set(prefs, row->id, preferences_get(after, row->id));
}

static bool merge_layouts(preferences *prefs, const preferences *before, const preferences *after,
                          error_text *error)
{
    for (const saved_layout *old = before->layouts; old < before->layouts + MAX_SAVED_LAYOUTS; old++)
        if (*old->name.text && !*layout_text(after, old->name.text))
            preferences_set_layout(prefs, old->name.text, "");
    for (const saved_layout *now = after->layouts; now < after->layouts + MAX_SAVED_LAYOUTS; now++) {
        if (!*now->name.text || strcmp(now->text, layout_text(before, now->name.text)) == 0)
            continue;
        if (!preferences_set_layout(prefs, now->name.text, now->text))
            return FAILED(error, "%d layouts are saved, which is the limit; forget one", MAX_SAVED_LAYOUTS);
    }
    return true;
}

bool preferences_merge(preferences *prefs, const preferences *before, const preferences *after,
                       error_text *error)
{
    merge_settings(prefs, before, after);
    if (!merge_layouts(prefs, before, after, error))
        return false;
    return stored_calibrations_merge(&prefs->calibrations, &before->calibrations, &after->calibrations,
                                     error);
}
