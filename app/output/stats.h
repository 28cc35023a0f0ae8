#ifndef WF_APP_STATS_H
#define WF_APP_STATS_H

#include <wavefall/engine.h>

#include "feed.h"

/* What results call an input. */
const char *input_title(const input_spec *spec, const input_format *format);

/* The file of --stats. `format` is that of the last input, zeroed if there never was one. */
bool write_stats(const char *name, wf_backend backend, const input_spec *spec, const input_format *format,
                 const tally *totals, problem *p);

#endif
