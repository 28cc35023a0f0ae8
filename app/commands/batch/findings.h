/* What measure found in one input: as JSON, and that as a table. */
#ifndef WF_COMMANDS_FINDINGS_H
#define WF_COMMANDS_FINDINGS_H

#include <cJSON.h>

#include "calibration.h"
#include "measure_run.h"
#include "pass.h"

cJSON *findings_of(const pass *ps, const measure_run *run, const lane_calibrations *calibrations);

/* Deletes the findings and returns text to be freed. NULL without memory. */
char *findings_table(cJSON *findings);

#endif
