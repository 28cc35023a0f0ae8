#ifndef WF_ENGINE_WORKERS_H
#define WF_ENGINE_WORKERS_H

#include <wavefall/engine.h>

#include "workers.h"

/* Returns the threads that an engine's CPU back end uses. They are free between its jobs. */
workers *wf_engine_workers(const wf_engine *engine);

#endif
