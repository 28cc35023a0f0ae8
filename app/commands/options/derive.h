/* What the settings mean for one input. */
#ifndef WF_COMMANDS_DERIVE_H
#define WF_COMMANDS_DERIVE_H

#include "settings.h"

#define LOWEST_LOG_HZ 20.0

/* For a file, or without one for the signal or device. */
input_spec input_spec_for(const settings *s, const char *file);

/* Samples between frames: exactly for numbers, at most for pictures. */
uint32_t hop_for(const settings *s);

/* Everything but the rows. False if the input lacks the channel or the frequencies that were asked for. */
bool stft_spec_for(const settings *s, const input_format *format, wf_stft_spec *spec, error_text *error);

/* The generator's signal at its level, or one of kind SIGNAL_OFF. */
signal_spec generator_for(const settings *s);

/* Without the parts, memory and calibration. */
wf_measure_spec measure_spec_for(const settings *s, const input_format *format);

/* How many samples around a frame's centre its column depends on. */
uint32_t reach_for(const wf_stft_spec *spec, bool pitch);

/* Whether Hann is used in place of the window that was chosen. */
bool is_window_replaced(const wf_stft_spec *spec);

/* "11.7 Hz × 85 ms" */
label resolution_label(const wf_stft_spec *spec);

/* The sample that --time starts at, counted from the first that the input delivers. */
int64_t start_for(const settings *s, const input_format *format);

/* Where it ends, in audio that ends at `end`. */
int64_t end_for(const settings *s, const input_format *format, int64_t end);

/* Why an input that ends at `end` has nothing from `start` on. Always false. */
bool nothing_to_show(const input_format *format, int64_t end, error_text *error);

#endif
