/* Chooses the format in which an input device opens. */
#ifndef WF_IO_CAPTURE_FORMAT_H
#define WF_IO_CAPTURE_FORMAT_H

#include "input/input.h"
#include "sound_stream.h"

typedef sound_result format_test(void *context, uint32_t rate, uint32_t channels);

/* Both functions fill in the format's rate and channels, the choices for those, and what is known of its
 * band. They never replace a rate or channel count that the spec asks for. */

/* A server says what its source delivers, and converts that to any other format. `fixed_graph_rate` is as
 * pipewire_fixed_rate gives it. */
bool capture_format_on_server(const sound_device *device, const sound_server_info *server,
                              uint32_t fixed_graph_rate, const input_spec *spec, input_format *format,
                              error_text *error);

/* Any other device has to be asked about each format. The error is described only for SOUND_REFUSED. */
sound_result capture_format_by_trial(const sound_device *device, const input_spec *spec, format_test *test,
                                     void *context, input_format *format, error_text *error);

/* Describes what the user should know about how a device has opened: that PipeWire's rate is forced, or that
 * the audio is resampled. It returns false if there is nothing to say. */
bool capture_format_remark(const input_format *format, error_text *remark);

/* Describes why the input holds no ultrasound, even at its best rate. It returns false if it can hold some.
 */
bool capture_format_lacks_ultrasound(const input_format *format, error_text *reason);

#endif
