/* The calibrations that are kept from one run to the next. */
#ifndef WF_COMMANDS_STORED_CALIBRATIONS_H
#define WF_COMMANDS_STORED_CALIBRATIONS_H

#include "devices/device_identity.h"
#include "path.h"
#include "units.h"

enum { MAX_STORED_CALIBRATIONS = 64, UNKNOWN_CHANNEL = 0 };

/* One with neither an offset nor a file is a free place. */
typedef struct {
    device_identity input;
    uint32_t channel; /* It counts from 1. */
    label spl_offset;
    path file;
} stored_calibration;

/* All zeros is empty. */
typedef struct {
    stored_calibration at[MAX_STORED_CALIBRATIONS];
} stored_calibrations;

bool stored_calibration_is_used(const stored_calibration *c);

/* Each of these returns NULL if there is none. */

stored_calibration *stored_calibration_find(stored_calibrations *list, const device_identity *device,
                                            uint32_t channel);

/* Returns a free place, marked for this channel. */
stored_calibration *stored_calibration_add(stored_calibrations *list, const device_identity *device,
                                           uint32_t channel);

/* Returns one that may belong to a channel of this device, which only the user can tell. It is stored without
 * a channel, or for a name such as "default" that stands for no one device. */
stored_calibration *stored_calibration_unassigned(stored_calibrations *list, const device_identity *device,
                                                  bool is_monitor);

/* Makes the changes from `before` to `after` in a list that may have changed in other ways. */
bool stored_calibrations_merge(stored_calibrations *list, const stored_calibrations *before,
                               const stored_calibrations *after, error_text *error);

#endif
