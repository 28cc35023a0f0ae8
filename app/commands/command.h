/* The subcommands. Each is one file that defines a `subcommand`, and one entry in command_table.c. */
#ifndef WF_COMMANDS_COMMAND_H
#define WF_COMMANDS_COMMAND_H

#include "command_line.h"

typedef struct {
    const char *name;      /* It is empty for the window, which is what runs if no other is named. */
    const char *arguments; /* The help shows these after the name. */
    const char *summary;
    option_groups groups; /* It takes the options of these groups, and any other is refused before it runs. */

    /* Refuses a command line that does not suit it, and may fill in what that left open. The words no longer
     * include the command's name. */
    bool (*check)(command_line *line, error_text *error);
    /* Returns the exit status, having printed any error. */
    int (*run)(const command_line *line);
} subcommand;

/* The window comes first. */
extern const subcommand *const subcommands[];
extern const size_t subcommand_count;

/* Returns the command that the first word names, and takes that word off the line. */
const subcommand *subcommand_take(command_line *line);
bool subcommand_check(const subcommand *command, command_line *line, error_text *error);

#endif
