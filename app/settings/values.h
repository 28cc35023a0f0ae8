/* The types of value that a setting can have. Numbers lie between the row's `low` and `high`. */
#ifndef WF_SETTINGS_VALUES_H
#define WF_SETTINGS_VALUES_H

#include "settings.h"

enum { LOWEST_LEVEL_DB = -200, HIGHEST_LEVEL_DB = 120 };

/* This fills a bool. */
extern const value_type switch_type;
/* These fill a `const char *`, which only the second lets be empty. */
extern const value_type text_type, any_text_type;
/* These fill a uint32_t with an index into the row's names. */
extern const value_type choice_type, weighting_type;
/* These fill a uint32_t with a number. */
extern const value_type whole_type, rate_type, channels_type, fraction_type, smoothing_type;
/* These fill a double. */
extern const value_type real_type, percent_type, hertz_type, tilt_type, fade_type, dbfs_type;
/* These fill an interval. The first two may leave an end open. */
extern const value_type interval_type, frequencies_type, levels_type;
/* Each of these fills the type of its one setting's field. */
extern const value_type fft_type, extent_type, backend_type, window_type, mix_type, signal_type,
    generator_type, response_type, spl_offset_type;

#endif
