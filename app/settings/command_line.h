/* Reads the command line. Each command then checks that what it was given suits it. */
#ifndef WF_SETTINGS_COMMAND_LINE_H
#define WF_SETTINGS_COMMAND_LINE_H

#include "settings.h"

typedef struct {
    settings settings;
    char *const *words; /* These are the arguments that are not options. */
    uint32_t word_count;
    bool asks_for_help, asks_for_version;
} command_line;

/* It reorders argv. */
bool command_line_read(int argc, char **argv, command_line *line, error_text *error);

/* Refuses an option outside these groups, as one that does nothing for `use`, such as "the window". */
bool check_option_groups(const settings *s, option_groups groups, const char *use, error_text *error);

/* Refuses options that contradict each other or the kind of input. The words are the input files. */
bool check_input_options(const command_line *line, error_text *error);

/* Refuses a --size below this. The remedy is added to the message. */
bool check_least_size(const settings *s, extent least, const char *remedy, error_text *error);

#endif
