#include <wavefall/fft.h>

#include <stdlib.h>

#include "backend/binding.h"

struct wf_fft {
    fft_params params;
    binding binding;
};

wf_status wf_fft_create(wf_engine *engine, uint32_t size, wf_fft **fft)
{
    if (!fft)
        return NULL_ARGUMENT("its result");
    *fft = NULL;
    if (!engine)
        return NULL_ARGUMENT("the engine");
    wf_status status = wf_check_fft_size(size, 2);
    if (status)
        return status;
    wf_fft *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    made->params.size = size;
    status = wf_bind(&made->binding, engine, PLAN_FFT, &made->params);
    if (status)
        wf_fft_destroy(made);
    else
        *fft = made;
    return status;
}

static bool overlap(const void *first, const void *second, size_t bytes)
{
    const uintptr_t a = (uintptr_t)first, b = (uintptr_t)second;
    return MAX(a, b) - MIN(a, b) < bytes;
}

wf_status wf_fft_run(wf_fft *fft, wf_direction direction, const wf_complex *in, wf_complex *out, size_t count)
{
    if (!fft)
        return NULL_ARGUMENT("the plan");
    if (direction != WF_FORWARD && direction != WF_INVERSE)
        return FAIL(WF_INVALID, "the direction is unknown");
    if (count == 0)
        return WF_OK;
    if (!in || !out)
        return NULL_ARGUMENT("an array of points");
    const size_t transform_bytes = fft->params.size * sizeof *in;
    if (count > PTRDIFF_MAX / transform_bytes)
        return FAIL(WF_INVALID, "no array can hold %zu transforms", count);
    if (overlap(in, out, count * transform_bytes))
        return FAIL(WF_INVALID, "the input and the output overlap");
    const fft_job job = {.inverse = direction == WF_INVERSE, .in = in, .out = out, .count = count};
    return wf_run_bound(&fft->binding, &job);
}

void wf_fft_destroy(wf_fft *fft)
{
    if (fft)
        wf_unbind(&fft->binding);
    free(fft);
}
