/* Shares a command's inputs among threads, and reports on each. */
#ifndef WF_COMMANDS_BATCH_H
#define WF_COMMANDS_BATCH_H

#include "command_line.h"
#include "pass.h"

typedef struct {
    /* Opens the pass for input `index` and reads it to its end. It may leave text for stdout in `result`,
     * which is then freed. */
    bool (*work)(batch_pass *pass, size_t index, const void *context, char **result, error_text *error);
    const void *context;
    char *const *outputs; /* Unless this is NULL, it has the file that each input is written to. */
    bool has_json_errors; /* A bad input gets a line on stdout too. */
} batch_job;

/* Refuses options that do not suit any batch command. */
bool check_batch_options(const command_line *line, const char *command_name, error_text *error);

/* First makes sure that no output would replace a file that it must not. Prints the results in the order of
 * the inputs, and returns the exit status. */
int run_batch(const command_line *line, batch_job job);

#endif
