/* Calibrates the channels of the window's input. A device's calibrations are stored. Channels count from 1.
 */
#ifndef WF_VIEWS_CALIBRATION_CONTROL_H
#define WF_VIEWS_CALIBRATION_CONTROL_H

#include "autosave.h"
#include "calibration.h"
#include "notices.h"

/* One is empty if all but its first two fields are zero. */
typedef struct {
    notices *notices;
    autosave *saved;

    calibration_list list;
    input_format input; /* It has no name while there is no input. */
    bool is_device;

    bool needs_channel; /* The user is to be asked which channel the offered calibration belongs to. */
    path offered;       /* That is this file, or without one the stored calibration that is unassigned. */
} calibration_control;

/* Applies what is stored for a device that has opened. `is_whole_device` says that it opened with all its
 * channels. */
void calibration_control_recall(calibration_control *control, const input_format *device,
                                bool is_whole_device);

/* Returns the stored calibration that may be of a channel of this input, if the user says so, or else NULL.
 */
stored_calibration *calibration_control_unassigned(const calibration_control *control);

/* Offers a file, or with NULL the unassigned calibration. If the channel is zero and there are several, the
 * user is asked. */
void calibration_control_offer(calibration_control *control, const char *file, uint32_t channel);
/* Gives what was offered to this channel. */
void calibration_control_assign(calibration_control *control, uint32_t channel);

/* Takes a tone that this channel hears for a calibrator of this level. */
void calibration_control_set_level(calibration_control *control, uint32_t channel, const wf_tone *heard,
                                   double calibrator_db);
void calibration_control_forget(calibration_control *control, uint32_t channel);

/* Says so if there is no input, and then returns false. */
bool calibration_control_has_input(const calibration_control *control);

#endif
