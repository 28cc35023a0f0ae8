#include <wavefall/fft.h>

#include <stdlib.h>

#include "backend/binding.h"

struct wf_fft {
    fft_recipe recipe;
    binding binding;
};

wf_status wf_fft_create(wf_engine *engine, uint32_t size, wf_fft **fft)
{
    *fft = NULL;
    if (!is_power_of_two(size, 2, WF_MAX_FFT))
        return FAIL(WF_INVALID, "the FFT size must be a power of two from 2 to %d", WF_MAX_FFT);
    wf_fft *made = malloc(sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    made->recipe.size = size;
    const wf_status status = wf_bind(&made->binding, engine, PLAN_FFT, &made->recipe);
    if (status)
        wf_fft_destroy(made);
    else
        *fft = made;
    return status;
}

wf_status wf_fft_run(wf_fft *fft, wf_direction direction, const wf_complex *in, wf_complex *out, size_t count)
{
    const fft_job job = {.inverse = direction == WF_INVERSE, .in = in, .out = out, .count = count};
    return count ? wf_run_bound(&fft->binding, &job) : WF_OK;
}

void wf_fft_destroy(wf_fft *fft)
{
    if (fft)
        wf_unbind(&fft->binding);
    free(fft);
}
