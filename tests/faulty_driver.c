/* Preloaded, this makes any OpenCL device pass for a GPU, whose launches fail once there is a file `broken`.
 * The first launch is spared, so that the device passes its trial however early the file appears. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#define REAL(function)          \
    __typeof__(function) *real; \
    *(void **)&real = dlsym(RTLD_NEXT, #function)

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value, size_t *needed)
{
    REAL(clGetDeviceInfo);
    const cl_int result = real(device, what, size, value, needed);
    if (what == CL_DEVICE_TYPE && value)
        *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    return result;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                              const cl_event *after, cl_event *event)
{
    REAL(clEnqueueNDRangeKernel);
    static atomic_bool launched;
    const bool spared = !atomic_exchange(&launched, true);
    if (!spared && access("broken", F_OK) == 0)
        return CL_OUT_OF_RESOURCES;
    return real(queue, kernel, dimensions, offset, global, local, count, after, event);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
