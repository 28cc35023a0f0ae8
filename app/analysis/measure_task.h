/* Measures levels, loudness, spectra and distortion over its range. Its result is a `readings`. */
#ifndef WF_ANALYSIS_MEASURE_TASK_H
#define WF_ANALYSIS_MEASURE_TASK_H

#include "readings.h"
#include "task_type.h"

/* The options can be adjusted, and so can the calibrations and whatever else wf_measure_retune takes. */
typedef struct {
    wf_measure_spec spec;
    lane_calibrations calibrations; /* Their responses have to outlive the task. */
    bool holds_peaks;
    reading_options options;
} measure_request;

/* Whether two requests agree in all that wf_measure_retune takes. */
bool measure_request_has_same_tuning(const measure_request *a, const measure_request *b);

/* Parts of a range can be merged, unless they hold peaks. */
extern const task_type measure_task;

#endif
