/* engine.c, device_search.c and binding.c share the state of an engine. */
#ifndef WF_ENGINE_STATE_H
#define WF_ENGINE_STATE_H

#include <stdatomic.h>

#include "gpu.h"
#include "thread.h"

enum { USUAL_SIZE = 4096 }; /* A GPU is tested at this FFT size unless a plan has another. */

struct wf_engine {
    wf_engine_spec spec;
    wf_cancellation cancellation;
    backend cpu;
    gpu *gpu;
    _Atomic(backend *) wanted; /* Plans should run here. The search thread sets it when a GPU is ready. */
    backend *used;             /* The last job ran here. */
    bool has_succeeded;        /* Some job has succeeded. */
    char failure[256];
    char skipped[1024];
    atomic_bool searched; /* Once this is set, `skipped` no longer changes and may be read. */

    bool started; /* The search thread has been started. */
    thread_handle search_thread;
    uint32_t last_size;  /* This is the FFT size of the newest plan. */
    uint32_t first_size; /* The search tests and prepares a GPU for this FFT size. */
};

/* Returns NULL for a back end that has no GPU driver. */
const gpu_driver *wf_driver_of(wf_backend kind);

/* Opens a device of the back end that the engine's spec names. */
wf_status wf_open_named_device(wf_engine *engine);

/* This is the function of an automatic engine's search thread. Its argument is the engine. */
void *wf_search_for_gpu(void *argument);

#endif
