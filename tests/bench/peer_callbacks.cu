/* Linked into cuFFT's own kernels when a plan is made. */
#include <cufftXt.h>

#include "peer_job.cuh"

__device__ cufftReal load_windowed(void *, unsigned long long index, void *job, void *)
{
    return static_cast<const peer_job *>(job)->windowed(index);
}

__device__ void store_decibels(void *, unsigned long long index, cufftComplex bin, void *job, void *)
{
    static_cast<const peer_job *>(job)->levels[index] = decibels(bin);
}
