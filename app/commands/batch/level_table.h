/* Writes every bin of every FFT frame of an input, as .npy or .csv. */
#ifndef WF_COMMANDS_LEVEL_TABLE_H
#define WF_COMMANDS_LEVEL_TABLE_H

#include "pass.h"

/* Opens the pass and reads it to its end. */
bool render_level_table(batch_pass *pass, const char *output, error_text *error);

#endif
