/* Sets of settings. Each has the same ones, so nothing of one is left over in the next. */
#ifndef WF_SETTINGS_PRESETS_H
#define WF_SETTINGS_PRESETS_H

#include "settings.h"

enum {
    PRESET_DEFAULT,
    PRESET_VOICE,
    PRESET_MUSIC,
    PRESET_HUM,
    PRESET_BIRDS,
    PRESET_SPEECH,
    PRESET_ULTRASOUND,
    PRESETS
};
enum { PRESET_SETTINGS = 9 };

extern const char *const preset_names[PRESETS];
extern const setting_id preset_settings[PRESET_SETTINGS];

bool is_preset_setting(setting_id id);

/* Returns a preset's value for one of preset_settings. */
const char *preset_value(uint32_t preset, size_t index);

/* Fills in what the command line left open from its --preset, if it has one. */
void suggest_preset(settings *s);

/* Makes the settings automatic that may be, or else gives them their fixed first values. Options come first.
 */
void suggest_automatic(settings *s, bool is_automatic);

/* Returns the name of the preset that the settings amount to, whatever their frequencies, or NULL. */
const char *matching_preset(const settings *s);

#endif
