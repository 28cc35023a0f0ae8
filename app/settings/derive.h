/* What the settings mean for one input. */
#ifndef WF_SETTINGS_DERIVE_H
#define WF_SETTINGS_DERIVE_H

#include "calibration.h"
#include "settings.h"

#define LOWEST_LOG_HZ 20.0

/* A batch command's calibrations have this source key, since its options apply to every input. */
enum { ANY_SOURCE = 0 };

/* Without a file, the input is the signal or the device. */
input_spec input_spec_for(const settings *s, const char *file);
/* Makes an input deliver what these settings need as well, such as a second pane's longer window. */
void input_spec_widen(input_spec *spec, const settings *s);

/* Returns the samples between FFT frames: exactly for numbers, and at most for pictures. */
uint32_t hop_for(const settings *s);

wf_axis frequency_axis_for(const settings *s, uint32_t rate);
/* Fails if the input lacks the channel or the frequencies that are asked for. */
bool settings_suit_format(const settings *s, const input_format *format, error_text *error);

/* Leaves out the rows. */
wf_stft_spec stft_spec_for(const settings *s, const input_format *format);
/* Leaves out the parts, the time constant and the calibrations. */
wf_measure_spec measure_spec_for(const settings *s, const input_format *format);

/* Returns the generator's signal at its level, or one of kind SIGNAL_OFF. */
signal_spec generator_for(const settings *s);

/* The channel counts from 1. EVERY_CHANNEL asks about the options that name none. */
bool is_calibration_given(const settings *s, uint32_t channel);
/* Adds --spl-offset and --calibration to a list. */
bool apply_calibration_options(const settings *s, uint64_t source_key, calibration_list *list,
                               error_text *error);
/* Fails if those options name a channel that the input lacks. */
bool check_calibrated_channels(const settings *s, uint32_t channels, error_text *error);

#endif
