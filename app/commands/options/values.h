/* The kinds of value that a setting can have. Numbers lie between the row's `low` and `high`. */
#ifndef WF_COMMANDS_VALUES_H
#define WF_COMMANDS_VALUES_H

#include "settings.h"

extern const value_type switch_type,                           /* bool */
    text_type,                                                 /* const char * */
    choice_type, weighting_type,                               /* uint32_t: an index into the row's names */
    whole_type, power_of_two_type,                             /* uint32_t */
    rate_type, channels_type, fraction_type, smoothing_type,   /* uint32_t */
    real_type, percent_type, hertz_type, tilt_type, dbfs_type, /* double */
    interval_type, levels_type,                                /* interval; the first may have an open end */
    extent_type, backend_type, window_type, mix_type, signal_type, generator_type, response_type,
    spl_offset_type;

#endif
