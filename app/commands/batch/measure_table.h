/* What measure found in one input, as a table for people to read. */
#ifndef WF_COMMANDS_MEASURE_TABLE_H
#define WF_COMMANDS_MEASURE_TABLE_H

#include <cJSON.h>

/* Deletes the result of measure_json, and returns text that the caller frees. It is NULL without memory. */
char *measure_table(cJSON *findings);

#endif
