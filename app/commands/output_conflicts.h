/* Makes sure, before any work, that no output would replace an input, another output or a file of another
 * kind. */
#ifndef WF_COMMANDS_OUTPUT_CONFLICTS_H
#define WF_COMMANDS_OUTPUT_CONFLICTS_H

#include "command_line.h"

/* Checks --record, --screenshot, --stats and the `count` other outputs. Returns an exit status. */
int check_outputs(const command_line *line, char *const *outputs, uint32_t count, error_text *error);

#endif
