/* The name of each input's output, from the pattern of -o. */
#ifndef WF_COMMANDS_OUTPUT_NAMES_H
#define WF_COMMANDS_OUTPUT_NAMES_H

#include "command_line.h"

/* A zeroed list is empty. */
typedef struct {
    const char *pattern;
    char **at;
    uint32_t count;
} output_names;

bool output_names_make(output_names *names, const command_line *line, error_text *error);

/* Makes sure that one output can be written. It makes the folders that are named after inputs. */
bool output_names_prepare(const output_names *names, size_t index, error_text *error);

void output_names_free(output_names *names);

#endif
