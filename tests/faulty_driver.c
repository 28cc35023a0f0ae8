/* When this is preloaded, it makes any OpenCL device pass for a GPU, and gives it the faults that a test asks
 * for.
 *
 * - Launches fail once there is a file `broken`. The first launch is spared, so that the device passes its
 *   self-test however early the file appears.
 * - FAULTY_KERNEL_THREADS=N allows each kernel only N work-items in a group.
 * - FAULTY_DEVICES=LETTERS lists the first real device once for each letter, as "Fake 0", "Fake 1" and so on.
 *   Each letter is a `fault`. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REAL(function)          \
    __typeof__(function) *real; \
    *(void **)&real = dlsym(RTLD_NEXT, #function)

typedef enum {
    SOUND = 'g',
    NOT_A_GPU = 'p',
    OLD_VERSION = 'o',
    NO_CONTEXT = 'c',
    NO_BUILD = 'b',
    NO_LAUNCH = 'l',
    IDLE_KERNELS = 'i',
} fault;

enum { MAX_FAKES = 16 };

/* A fake device's handle is the address of its letter here. */
static char fakes[MAX_FAKES + 1];
static cl_platform_id real_platform;
static cl_device_id real_device;
static _Atomic fault newest_context_fault = SOUND;

static bool is_fake(cl_device_id device)
{
    return (uintptr_t)device - (uintptr_t)fakes < MAX_FAKES;
}

static fault fault_of(cl_device_id device)
{
    const char *letter = (const char *)device;
    return is_fake(device) ? (fault)letter[0] : SOUND;
}

static cl_device_id unmasked(cl_device_id device)
{
    return is_fake(device) ? real_device : device;
}

static size_t allowed_threads(void)
{
    const char *limit = getenv("FAULTY_KERNEL_THREADS");
    return limit ? strtoul(limit, NULL, 10) : SIZE_MAX;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id *devices,
                      cl_uint *count)
{
    REAL(clGetDeviceIDs);
    const char *letters = getenv("FAULTY_DEVICES");
    const cl_int result = real(platform, type, capacity, devices, count);
    if (result || !letters || !devices || !count)
        return result;
    if (!real_platform) {
        real_platform = platform;
        real_device = devices[0];
    }
    if (platform != real_platform || !*letters)
        return CL_DEVICE_NOT_FOUND;
    snprintf(fakes, sizeof fakes, "%s", letters);
    *count = (cl_uint)strlen(fakes);
    for (cl_uint i = 0; i < *count && i < capacity; i++)
        devices[i] = (cl_device_id)&fakes[i];
    return CL_SUCCESS;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t size, void *value, size_t *needed)
{
    REAL(clGetDeviceInfo);
    const cl_int result = real(unmasked(device), what, size, value, needed);
    if (!value)
        return result;
    if (what == CL_DEVICE_TYPE)
        *(cl_device_type *)value = fault_of(device) == NOT_A_GPU ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
    if (what == CL_DEVICE_NAME && is_fake(device))
        snprintf(value, size, "Fake %td", (const char *)device - fakes);
    if (what == CL_DEVICE_VERSION && fault_of(device) == OLD_VERSION)
        snprintf(value, size, "OpenCL 1.1 Fake");
    return result;
}

cl_context clCreateContext(const cl_context_properties *properties, cl_uint count,
                           const cl_device_id *devices,
                           void(CL_CALLBACK *notify)(const char *, const void *, size_t, void *), void *data,
                           cl_int *result)
{
    REAL(clCreateContext);
    if (count != 1)
        return real(properties, count, devices, notify, data, result);
    newest_context_fault = fault_of(*devices);
    if (newest_context_fault == NO_CONTEXT) {
        *result = CL_DEVICE_NOT_AVAILABLE;
        return NULL;
    }
    return real(properties, 1, &(cl_device_id){unmasked(*devices)}, notify, data, result);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *result)
{
    REAL(clCreateCommandQueue);
    return real(context, unmasked(device), properties, result);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id *devices, const char *options,
                      void(CL_CALLBACK *notify)(cl_program, void *), void *data)
{
    REAL(clBuildProgram);
    if (count != 1)
        return real(program, count, devices, options, notify, data);
    if (fault_of(*devices) == NO_BUILD)
        return CL_BUILD_PROGRAM_FAILURE;
    return real(program, 1, &(cl_device_id){unmasked(*devices)}, options, notify, data);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info what, size_t size,
                             void *value, size_t *needed)
{
    REAL(clGetProgramBuildInfo);
    if (what != CL_PROGRAM_BUILD_LOG || fault_of(device) != NO_BUILD)
        return real(program, unmasked(device), what, size, value, needed);
    snprintf(value, size, "the compiler is missing\nand this line adds nothing");
    return CL_SUCCESS;
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what,
                                size_t size, void *value, size_t *needed)
{
    REAL(clGetKernelWorkGroupInfo);
    const cl_int result = real(kernel, unmasked(device), what, size, value, needed);
    size_t *threads = value;
    if (what == CL_KERNEL_WORK_GROUP_SIZE && threads && *threads > allowed_threads())
        *threads = allowed_threads();
    return result;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local, cl_uint count,
                              const cl_event *after, cl_event *event)
{
    REAL(clEnqueueNDRangeKernel);
    static atomic_bool launched;
    const bool spared = !atomic_exchange(&launched, true);
    if (newest_context_fault == NO_LAUNCH || (!spared && access("broken", F_OK) == 0))
        return CL_OUT_OF_RESOURCES;
    if (local && *local > allowed_threads())
        return CL_INVALID_WORK_GROUP_SIZE;
    if (newest_context_fault == IDLE_KERNELS)
        return CL_SUCCESS;
    return real(queue, kernel, dimensions, offset, global, local, count, after, event);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
