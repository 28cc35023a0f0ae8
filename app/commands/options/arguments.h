/* The command line. */
#ifndef WF_COMMANDS_ARGUMENTS_H
#define WF_COMMANDS_ARGUMENTS_H

#include "settings.h"

typedef enum {
    COMMAND_WINDOW,
    COMMAND_RENDER,
    COMMAND_MEASURE,
    COMMAND_DEVICES,
    COMMAND_HELP,
    COMMAND_VERSION
} command;

typedef struct {
    command command;
    settings settings;
    char *const *files;
    uint32_t file_count;
} arguments;

/* Refuses any option that would do nothing. Reorders argv. */
bool parse_arguments(int argc, char **argv, arguments *a, error_text *error);

#endif
