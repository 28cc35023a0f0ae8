/* Settings whose values depend on the audio. The text of one stays "auto", and its field has the value that
 * is in effect. */
#ifndef WF_SETTINGS_AUTOMATIC_H
#define WF_SETTINGS_AUTOMATIC_H

#include "focus.h"
#include "settings.h"

/* What a view has chosen. */
typedef struct {
    uint32_t fft, scale;
    interval freq, range;
} auto_values;

bool setting_is_auto(const settings *s, setting_id id);

/* Returns a setting's first value in the window and in figures. */
const char *setting_usual_text(const setting *row);

/* Returns the first values of the table, which a view keeps unless it chooses better ones. */
auto_values fixed_auto_values(void);

/* Whether the picture is made of octaves, so that an automatic scale is the log one. */
bool needs_log_scale(const settings *s);

/* Puts these into effect wherever a setting is automatic, except for the frequencies. It also turns a
 * window's duration into its size, unless the rate is zero. */
void settings_resolve(settings *s, const auto_values *chosen, uint32_t rate);

/* Returns the largest size that the FFT can turn out to have. */
uint32_t largest_fft_for(const settings *s);

/* Asks about the size only, for a picture of this many columns and rows. */
focus_request focus_request_for(const settings *s, uint32_t rate, extent picture);

/* Gives a value as a menu shows it, with what is in effect for an automatic one, as in "Auto (1024)". */
label setting_label_in_effect(const settings *s, setting_id id);

#endif
