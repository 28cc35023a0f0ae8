/* Microphone responses and SPL offsets. Each belongs to one channel of one source. Channels count from 1
 * here, and zero stands for every channel. */
#ifndef WF_COMMANDS_CALIBRATION_H
#define WF_COMMANDS_CALIBRATION_H

#include <wavefall/measure.h>

#include "error_text.h"
#include "units.h"

enum { EVERY_CHANNEL = 0 };

typedef struct calibration_entry calibration_entry;

/* A zeroed list is empty. A change only adds to it, so other threads may go on using its responses. */
typedef struct {
    calibration_entry *newest;
} calibration_list;

/* An offset of NaN removes the channel's offset, and a NULL file its response. */
bool calibration_set_offset(calibration_list *list, uint64_t source_key, uint32_t channel, double offset_db,
                            error_text *error);
bool calibration_set_response(calibration_list *list, uint64_t source_key, uint32_t channel, const char *file,
                              error_text *error);

/* Whether anything has been set for the source. */
bool calibration_is_known(const calibration_list *list, uint64_t source_key);

/* Its responses and names belong to the list. */
typedef struct {
    wf_calibration corrections[WF_MAX_CHANNELS];
    bool is_spl[WF_MAX_CHANNELS];
    const char *files[WF_MAX_CHANNELS]; /* A lane without a response has NULL. */
} lane_calibrations;

/* It returns false, and calibrates no lane, if the mix joins channels whose calibrations differ. */
bool calibration_of_lanes(const calibration_list *list, uint64_t source_key, wf_mix mix, uint32_t channels,
                          lane_calibrations *lanes);

bool calibration_lanes_are_same(const lane_calibrations *a, const lane_calibrations *b);

void calibration_list_free(calibration_list *list);

#endif
