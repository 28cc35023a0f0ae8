/* Finds the device that the user means. */
#ifndef WF_IO_DEVICE_LOOKUP_H
#define WF_IO_DEVICE_LOOKUP_H

#include "device_list.h"
#include "error_text.h"

/* An identity with a host API was remembered, and only that device will do. One without was typed: it is a
 * name, an id, an index, or a unique part of a name in any letter case. An empty name, or one such as
 * "default", is the device that is the default now. Returns NULL and describes the error if there is none. */
const sound_device *device_lookup(const device_list *list, sound_direction direction,
                                  const device_identity *wanted, error_text *error);

#endif
