/* Sets of settings. Each has the same ones, so nothing of one is left over in the next. */
#ifndef WF_COMMANDS_PRESETS_H
#define WF_COMMANDS_PRESETS_H

#include "settings.h"

enum { PRESET_DEFAULT, PRESET_VOICE, PRESET_MUSIC, PRESET_HUM, PRESET_ULTRASOUND, PRESETS };
enum { PRESET_SETTINGS = 8 };

extern const char *const preset_names[PRESETS];

/* Setting `n` of a preset, and its value. */
const setting *preset_row(uint32_t n);
const char *preset_value(uint32_t preset, uint32_t n);

/* Fills in what the command line left open from its --preset, if it has one. */
void suggest_preset(settings *s);

/* The preset that the settings amount to, whatever frequencies they are zoomed to; or NULL. */
const char *matching_preset(const settings *s);

#endif
