/* What measure found in one input, as JSON. */
#ifndef WF_COMMANDS_MEASURE_JSON_H
#define WF_COMMANDS_MEASURE_JSON_H

#include <cJSON.h>

#include "measure_task.h"
#include "pass.h"

cJSON *measure_json(const batch_pass *pass, const measure_request *request, const readings *found);

#endif
