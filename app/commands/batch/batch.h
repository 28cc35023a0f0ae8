/* Shares a command's inputs among threads, and reports on each. */
#ifndef WF_COMMANDS_BATCH_H
#define WF_COMMANDS_BATCH_H

#include "options/arguments.h"
#include "pass.h"

typedef struct {
    /* Opens the pass for input `index` and reads it to its end. It may leave text for stdout, which gets
     * freed. */
    bool (*work)(pass *ps, size_t index, const void *context, char **result, error_text *error);
    const void *context;
    bool json_errors; /* a bad input gets a line on stdout */
} batch_job;

/* Prints the results in the order of the inputs, and returns the exit status. */
int run_batch(const arguments *a, batch_job job);

#endif
