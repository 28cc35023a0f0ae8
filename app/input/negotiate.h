/* Which device the user means, and in which format to open it. */
#ifndef WF_APP_NEGOTIATE_H
#define WF_APP_NEGOTIATE_H

#include "roster.h"

/* The index of the device with this exact name, else this index, else this unique part of a name in any
 * letter case; for an empty name, of the default one or else the first. An empty `host_api` is any. Negative
 * if there is none.
 */
int32_t find_device(const sound_list *list, bool output, const char *name, const char *host_api, problem *p);

typedef bool format_test(void *context, uint32_t rate, uint32_t channels);

/* Fills in the format's rate, channels, rates and `resampled`. */
bool negotiate(const sound_device *device, const input_spec *spec, format_test *accepts, void *context,
               input_format *format, problem *p);

#endif
