/* Stands in for cuda.c when the CUDA Toolkit is not found. */
#include "driver.h"
#include "failure.h"

static wf_status list(wf_device *devices, uint32_t capacity, uint32_t *count)
{
    (void)devices, (void)capacity;
    *count = 0;
    return FAIL(WF_NO_DEVICE, "this copy was built without the CUDA Toolkit");
}

const gpu_driver wf_cuda_driver = {.list = list};
