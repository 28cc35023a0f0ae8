/* Lets PortAudio open one particular device of the sound server, through ALSA's pulse plug-in.
 *
 * The plug-in takes the device as an option. It has no option for three other things that a measuring program
 * needs: a stream that the server may not move to another source, the source's own channel map, and
 * PipeWire's rate. So this module defines two functions of libpulse, pa_stream_new and
 * pa_stream_connect_record. The dynamic linker gives the plug-in these definitions, which add what is missing
 * and call libpulse. It defines snd_pcm_prepare in the same way, to keep the plug-in to one stream. */
#ifndef WF_IO_PULSE_STREAM_H
#define WF_IO_PULSE_STREAM_H

#include <pulse/proplist.h>

#include "device_list.h"

/* This is the highest rate that the protocol carries. */
extern const uint32_t pulse_stream_max_rate;

/* Defines an ALSA device that leads to this device of the server, and returns its name, or NULL on failure.
 * The definition holds until the next one for the same direction. A capture stream forces PipeWire's graph to
 * `graph_rate` for as long as it is open, unless that is zero. Only the sound thread may call this. */
const char *pulse_stream_define(const sound_device *device, sound_direction direction, uint32_t graph_rate);

/* Forgets the capture device, so that a user's own alias gets none of its settings. */
void pulse_stream_forget_capture(void);

/* Returns whether a capture stream has been created and pinned to its source since the last definition. */
bool pulse_stream_is_pinned(void);

/* Returns the rate that a stream with these properties forces. It is zero if the stream forces none, or
 * belongs to this process. */
uint32_t pulse_stream_rate_forced_by_other(const pa_proplist *stream);

#endif
