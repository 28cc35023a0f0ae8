/* The library's failures, in the program's words. */
#ifndef WF_ANALYSIS_ENGINE_H
#define WF_ANALYSIS_ENGINE_H

#include <wavefall/engine.h>

#include "error_text.h"

/* These are the back ends as people write them, such as "OpenCL". */
extern const char *const backend_titles[WF_BACKEND_COUNT];

bool open_engine(wf_engine_spec spec, wf_engine **engine, error_text *error);

/* Describes the library's last error, and returns false. */
bool engine_failed(wf_status status, error_text *error);

#endif
