#include "engine.h"

const char *const backend_titles[WF_BACKEND_COUNT] = {"", "CUDA", "OpenCL", "CPU"};

bool open_engine(wf_engine_spec spec, wf_engine **engine, error_text *error)
{
    if (wf_engine_open(&spec, engine) != WF_OK)
        return FAILED(error,
                      "the %s back end cannot start: %s; see `wavefall devices`, or use --backend auto",
                      wf_backend_names[spec.backend], wf_last_error());
    return true;
}

bool engine_failed(wf_status status, error_text *error)
{
    if (status == WF_CANCELLED)
        return FAILED(error, "interrupted, so no result was written");
    return FAILED(error, "%s; %s", wf_last_error(),
                  status == WF_DEVICE_FAILED ? "try --backend cpu"
                                             : "choose a smaller FFT or fewer channels");
}
