#include "presets.h"

#include <strings.h>

const char *const preset_names[PRESETS] = {"default", "voice", "music", "hum", "ultrasound"};

/* clang-format off */
static const char *const table[1 + PRESETS][PRESET_SETTINGS] = {
    {"freq",  "mode",     "fft",   "window",          "scale",  "range",    "tilt", "pitch"},
    {0},
    {"60:8k", "standard", "2048",  "blackman",        "log",    "-100:0",   "0",    "on"},
    {":",     "multires", "4096",  "hann",            "log",    "-100:0",   "3",    "off"},
    {"0:500", "standard", "65536", "blackman-harris", "linear", "-120:-20", "0",    "off"},
    {"10k:",  "standard", "512",   "hann",            "linear", "-100:0",   "0",    "off"},
};
/* clang-format on */

const setting *preset_row(uint32_t n)
{
    return setting_named(table[0][n]);
}

const char *preset_value(uint32_t preset, uint32_t n)
{
    return preset ? table[1 + preset][n] : preset_row(n)->initial;
}

void suggest_preset(settings *s)
{
    for (uint32_t n = 0; n < PRESET_SETTINGS && was_given(s, "preset"); n++)
        setting_suggest(s, preset_row(n), preset_value(s->preset, n), &(error_text){0});
}

const char *matching_preset(const settings *s)
{
    for (uint32_t preset = 0; preset < PRESETS; preset++) {
        uint32_t n = 1;
        while (n < PRESET_SETTINGS && strcasecmp(text_of(s, preset_row(n)), preset_value(preset, n)) == 0)
            n++;
        if (n == PRESET_SETTINGS)
            return preset_names[preset];
    }
    return NULL;
}
