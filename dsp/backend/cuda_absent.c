/* This stands in for cuda.c in a build without CUDA. The build may give a reason. */
#include "driver.h"
#include "failure.h"

#ifndef NO_CUDA_REASON
#define NO_CUDA_REASON "this copy was built without the CUDA Toolkit"
#endif

static wf_status list(wf_device *devices, uint32_t capacity, uint32_t *count)
{
    (void)devices;
    (void)capacity;
    *count = 0;
    return FAIL(WF_NO_DEVICE, NO_CUDA_REASON);
}

const gpu_driver wf_cuda_driver = {.list = list};
