#include "real_fft.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

wf_status wf_real_fft_open(real_fft *fft, size_t size)
{
    assert(size > 0 && size <= INT_MAX);
    *fft = (real_fft){.size = size, .bin_count = size / 2 + 1};
    fft->samples = wf_cpu_allocate(size * sizeof *fft->samples);
    fft->bins = wf_cpu_allocate(fft->bin_count * sizeof *fft->bins);
    if (!fft->samples || !fft->bins)
        return OUT_OF_MEMORY();
    wf_lock_planner();
    fft->forward = fftwf_plan_dft_r2c_1d((int)size, fft->samples, (fftwf_complex *)fft->bins, FFTW_ESTIMATE);
    wf_unlock_planner();
    return WF_OK;
}

void wf_real_fft_forward(real_fft *fft)
{
    fftwf_execute(fft->forward);
}

void wf_real_fft_inverse(real_fft *fft)
{
    if (!fft->inverse) {
        wf_lock_planner();
        fft->inverse =
            fftwf_plan_dft_c2r_1d((int)fft->size, (fftwf_complex *)fft->bins, fft->samples, FFTW_ESTIMATE);
        wf_unlock_planner();
    }
    fftwf_execute(fft->inverse);
}

void wf_real_fft_close(real_fft *fft)
{
    wf_lock_planner();
    fftwf_destroy_plan(fft->forward);
    fftwf_destroy_plan(fft->inverse);
    wf_unlock_planner();
    free(fft->samples);
    free(fft->bins);
    *fft = (real_fft){0};
}
