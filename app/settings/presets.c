#include "presets.h"

#include "automatic.h"
#include "text.h"

const char *const preset_names[PRESETS] = {"default", "voice",  "music",     "hum",
                                           "birds",   "speech", "ultrasound"};

/* Whitening comes before the range, which it would otherwise make automatic. */
const setting_id preset_settings[PRESET_SETTINGS] = {SETTING(freq),   SETTING(mode),    SETTING(fft),
                                                     SETTING(window), SETTING(scale),   SETTING(whiten),
                                                     SETTING(range),  SETTING(tilt_db), SETTING(pitch)};

/* clang-format off */
static const char *const values[PRESETS][PRESET_SETTINGS] = {
    [PRESET_VOICE]      = {"60:8k", "standard", "2048",  "blackman",        "log",    "off", "-100:0",   "0", "on"},
    [PRESET_MUSIC]      = {":",     "multires", "4096",  "hann",            "log",    "off", "-100:0",   "3", "off"},
    [PRESET_HUM]        = {"0:500", "standard", "65536", "blackman-harris", "linear", "off", "-120:-20", "0", "off"},
    [PRESET_BIRDS]      = {"0:12k", "standard", "12ms",  "hann",            "linear", "on",  "auto",     "0", "off"},
    [PRESET_SPEECH]     = {"0:8k",  "standard", "6ms",   "hann",            "linear", "off", "auto",     "3", "off"},
    [PRESET_ULTRASOUND] = {"10k:",  "standard", "512",   "hann",            "linear", "off", "-100:0",   "0", "off"},
};
/* clang-format on */

bool is_preset_setting(setting_id id)
{
    for (size_t i = 0; i < PRESET_SETTINGS; i++)
        if (preset_settings[i] == id)
            return true;
    return false;
}

const char *preset_value(uint32_t preset, size_t index)
{
    if (preset == PRESET_DEFAULT)
        return setting_usual_text(setting_row(preset_settings[index]));
    return values[preset][index];
}

/* A range in dBFS is of no use above a background, and neither is the reverse. */
static void suggest_range_for_whitening(settings *s)
{
    if (setting_was_given(s, SETTING(whiten)) && (s->whiten || s->range.low >= 0))
        setting_suggest(s, SETTING(range), AUTO);
}

void suggest_preset(settings *s)
{
    for (size_t i = 0; setting_was_given(s, SETTING(preset)) && i < PRESET_SETTINGS; i++)
        setting_suggest(s, preset_settings[i], preset_value(s->preset, i));
    suggest_range_for_whitening(s);
}

void suggest_automatic(settings *s, bool is_automatic)
{
    for (const setting *row = setting_table; s->preset == PRESET_DEFAULT && row->name; row++)
        if (row->may_be_auto)
            setting_suggest(s, row->id, is_automatic ? AUTO : row->initial);
    suggest_range_for_whitening(s);
}

static bool amounts_to(const settings *s, uint32_t preset)
{
    for (size_t i = 0; i < PRESET_SETTINGS; i++)
        if (preset_settings[i] != SETTING(freq) &&
            !text_equal_any_case(setting_text(s, preset_settings[i]), preset_value(preset, i)))
            return false;
    return true;
}

const char *matching_preset(const settings *s)
{
    for (uint32_t preset = 0; preset < PRESETS; preset++)
        if (amounts_to(s, preset))
            return preset_names[preset];
    return NULL;
}
