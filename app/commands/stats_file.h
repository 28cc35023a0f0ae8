/* The file of --stats. */
#ifndef WF_COMMANDS_STATS_FILE_H
#define WF_COMMANDS_STATS_FILE_H

#include <wavefall/engine.h>

#include "input_feed.h"

/* `format` is that of the last input, and is zeroed if there never was one. */
bool write_stats(const char *name, wf_backend backend, const input_spec *spec, const input_format *format,
                 const input_totals *totals, error_text *error);

#endif
