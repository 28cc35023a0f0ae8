/* Makes sure, before any work, that no output would replace an input or another output. */
#ifndef WF_COMMANDS_OUTPUT_CONFLICTS_H
#define WF_COMMANDS_OUTPUT_CONFLICTS_H

#include "options/arguments.h"

/* Checks --record, --screenshot, --stats and the `count` other outputs. Returns an exit status. */
int check_outputs(const arguments *a, char *const *outputs, uint32_t count, error_text *error);

#endif
