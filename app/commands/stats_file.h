#ifndef WF_COMMANDS_STATS_FILE_H
#define WF_COMMANDS_STATS_FILE_H

#include <wavefall/engine.h>

#include "input_feed.h"

/* What results call an input. */
const char *input_title(const input_spec *spec, const input_format *format);

/* The file of --stats. `format` is that of the last input, zeroed if there never was one. */
bool write_stats(const char *name, wf_backend backend, const input_spec *spec, const input_format *format,
                 const input_totals *totals, error_text *error);

#endif
