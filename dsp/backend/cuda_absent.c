/* Stands in for cuda.c when the CUDA Toolkit is not found. */
#include "driver.h"
#include "failure.h"

static uint32_t list(wf_device *devices, uint32_t capacity)
{
    (void)devices, (void)capacity;
    wf_set_error("this copy was built without the CUDA Toolkit");
    return 0;
}

const gpu_driver wf_cuda_driver = {.list = list};
