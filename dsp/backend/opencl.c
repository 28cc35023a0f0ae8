/* This driver uses OpenCL 1.2. It builds a kernel from its embedded source when a plan first needs it. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "driver.h"
#include "failure.h"
#include "thread.h"

/* Each is a kernel file after the headers that it includes, with a final zero. */
extern const unsigned char wf_transform_source[], wf_picture_source[];

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 64 };

/* Many GPUs offer more than this but cannot hold a larger group's registers. */
static const group_limits most_used = {.threads = 256, .local_bytes = 48 * 1024};

typedef struct {
    gpu_device base;
    cl_device_id device;
    cl_context context;
    cl_command_queue queues[QUEUES];
    cl_event fences[FENCES];
} opencl;

/* Keeps a device's first failure in its status. */
static void check(opencl *self, cl_int result, const char *function)
{
    if (result >= 0 || self->base.status)
        return;
    if (result == CL_MEM_OBJECT_ALLOCATION_FAILURE || result == CL_OUT_OF_HOST_MEMORY)
        self->base.status = FAIL(WF_NO_MEMORY, "OpenCL: out of memory, error %d (%s)", result, function);
    else
        self->base.status = FAIL(WF_DEVICE_FAILED, "OpenCL: error %d (%s)", result, function);
}

#define CALL(function, ...) check(self, function(__VA_ARGS__), #function)

static uint32_t find_devices(cl_device_id ids[MAX_DEVICES])
{
    /* Drivers start up here, and not all of them are thread-safe then. */
    static mutex lock = MUTEX_INITIALIZER;
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    uint32_t count = 0;
    mutex_lock(&lock);
    cl_int result = clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count);
    if (result)
        platform_count = 0;
    for (uint32_t p = 0; p < MIN(platform_count, MAX_PLATFORMS) && count < MAX_DEVICES; p++) {
        cl_uint found = 0;
        result = clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES - count, ids + count, &found);
        if (!result)
            count = MIN(count + found, MAX_DEVICES);
    }
    mutex_unlock(&lock);
    if (count == 0)
        wf_set_error(platform_count ? "no OpenCL driver has a device" : "no OpenCL driver is installed");
    return count;
}

static wf_status list(wf_device *devices, uint32_t capacity, uint32_t *count)
{
    cl_device_id ids[MAX_DEVICES];
    const uint32_t found = find_devices(ids);
    *count = MIN(found, capacity);
    for (uint32_t i = 0; i < *count; i++) {
        char name[1024] = "";
        cl_device_type type = 0;
        cl_ulong memory = 0;
        clGetDeviceInfo(ids[i], CL_DEVICE_NAME, sizeof name, name, NULL);
        clGetDeviceInfo(ids[i], CL_DEVICE_TYPE, sizeof type, &type, NULL);
        clGetDeviceInfo(ids[i], CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL);
        /* A simulator claims to be every type. */
        const bool is_gpu = (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_CPU)) == CL_DEVICE_TYPE_GPU;
        devices[i] =
            (wf_device){.backend = WF_BACKEND_OPENCL, .index = i, .is_gpu = is_gpu, .memory_bytes = memory};
        memcpy(devices[i].name, name, sizeof devices[i].name - 1);
    }
    return found > 0 ? WF_OK : WF_NO_DEVICE;
}

/* An older driver lacks functions that this file calls, and its loader does not check before calling them. */
static wf_status check_version(cl_device_id device)
{
    char version[1024] = "";
    clGetDeviceInfo(device, CL_DEVICE_VERSION, sizeof version, version, NULL);
    const size_t length = strlen("OpenCL 1.2");
    if (strncmp(version, "OpenCL 1.0", length) == 0 || strncmp(version, "OpenCL 1.1", length) == 0)
        return FAIL(WF_DEVICE_FAILED, "its driver offers %.*s, and 1.2 is needed", (int)length, version);
    return WF_OK;
}

static gpu_device *open_device(uint32_t index)
{
    opencl *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    cl_device_id ids[MAX_DEVICES];
    cl_int result = CL_DEVICE_NOT_FOUND;
    const uint32_t count = find_devices(ids);
    if (index < count) {
        self->device = ids[index];
        self->base.status = check_version(self->device);
        if (self->base.status)
            return &self->base;
        self->context = clCreateContext(NULL, 1, &self->device, NULL, NULL, &result);
    }
    for (size_t i = 0; i < QUEUES && !result; i++)
        self->queues[i] = clCreateCommandQueue(self->context, self->device, 0, &result);
    check(self, result, "clCreateContext");
    if (result)
        return &self->base;

    size_t threads = 0;
    cl_ulong local_bytes = 0, largest = 0;
    CALL(clGetDeviceInfo, self->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof threads, &threads, NULL);
    CALL(clGetDeviceInfo, self->device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL);
    CALL(clGetDeviceInfo, self->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof largest, &largest, NULL);
    self->base.limits.threads = (uint32_t)MIN(threads, most_used.threads);
    self->base.limits.local_bytes = (uint32_t)MIN(local_bytes, most_used.local_bytes);
    self->base.largest_buffer = largest;
    return &self->base;
}

static void close_device(gpu_device *device)
{
    opencl *self = (opencl *)device;
    for (size_t i = 0; i < FENCES; i++)
        if (self->fences[i])
            clReleaseEvent(self->fences[i]);
    for (size_t i = 0; i < QUEUES && self->queues[i]; i++) {
        clFinish(self->queues[i]);
        clReleaseCommandQueue(self->queues[i]);
    }
    if (self->context)
        clReleaseContext(self->context);
    free(self);
}

static void allocate(gpu_device *device, gpu_buffer *buffer, bool pinned)
{
    opencl *self = (opencl *)device;
    cl_int result;
    cl_mem memory =
        clCreateBuffer(self->context, pinned ? CL_MEM_ALLOC_HOST_PTR : 0, buffer->bytes, NULL, &result);
    buffer->handle.object = memory;
    if (!result && pinned)
        buffer->host = clEnqueueMapBuffer(self->queues[QUEUE_UP], memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                                          0, buffer->bytes, 0, NULL, NULL, &result);
    check(self, result, "clCreateBuffer");
}

static void release(gpu_device *device, gpu_buffer *buffer)
{
    opencl *self = (opencl *)device;
    if (buffer->host) {
        clEnqueueUnmapMemObject(self->queues[QUEUE_UP], buffer->handle.object, buffer->host, 0, NULL, NULL);
        clFinish(self->queues[QUEUE_UP]);
    }
    if (buffer->handle.object)
        clReleaseMemObject(buffer->handle.object);
}

static void upload(gpu_device *device, const gpu_buffer *to, size_t offset, const void *from, size_t bytes)
{
    opencl *self = (opencl *)device;
    CALL(clEnqueueWriteBuffer, self->queues[QUEUE_UP], to->handle.object, CL_FALSE, offset, bytes, from, 0,
         NULL, NULL);
}

static void download(gpu_device *device, void *to, const gpu_buffer *from, size_t offset, size_t bytes)
{
    opencl *self = (opencl *)device;
    CALL(clEnqueueReadBuffer, self->queues[QUEUE_DOWN], from->handle.object, CL_FALSE, offset, bytes, to, 0,
         NULL, NULL);
}

static void load(gpu_device *device, gpu_kernel *kernel, gpu_source source, const char *options,
                 const char *name)
{
    opencl *self = (opencl *)device;
    const char *text = (const char *)(source == SOURCE_TRANSFORM ? wf_transform_source : wf_picture_source);
    char all_options[MAX_OPTIONS + 64];
    snprintf(all_options, sizeof all_options, "-cl-std=CL1.2 -w %s", options);

    cl_int result;
    kernel->program = clCreateProgramWithSource(self->context, 1, &text, NULL, &result);
    check(self, result, "clCreateProgramWithSource");
    if (result)
        return;
    result = clBuildProgram(kernel->program, 1, &self->device, all_options, NULL, NULL);
    if (result) {
        char log[16384] = "";
        clGetProgramBuildInfo(kernel->program, self->device, CL_PROGRAM_BUILD_LOG, sizeof log, log, NULL);
        log[strcspn(log, "\n")] = '\0';
        device->status = FAIL(WF_DEVICE_FAILED, "OpenCL cannot build %s: %.200s", name, log);
        return;
    }
    kernel->function = clCreateKernel(kernel->program, name, &result);
    check(self, result, "clCreateKernel");
    if (result)
        return;
    size_t most_threads = 0;
    CALL(clGetKernelWorkGroupInfo, kernel->function, self->device, CL_KERNEL_WORK_GROUP_SIZE,
         sizeof most_threads, &most_threads, NULL);
    kernel->allowed_threads = (uint32_t)MIN(most_threads, kernel->threads);
}

static void unload(gpu_device *device, gpu_kernel *kernel)
{
    (void)device;
    if (kernel->function)
        clReleaseKernel(kernel->function);
    if (kernel->program)
        clReleaseProgram(kernel->program);
}

static void launch(gpu_device *device, const gpu_kernel *kernel, uint32_t groups,
                   const gpu_argument *arguments, uint32_t count)
{
    opencl *self = (opencl *)device;
    for (uint32_t i = 0; i < count; i++)
        CALL(clSetKernelArg, kernel->function, i, arguments[i].bytes, arguments[i].value);
    const size_t local = kernel->threads, global = local * groups;
    CALL(clEnqueueNDRangeKernel, self->queues[QUEUE_COMPUTE], kernel->function, 1, NULL, &global, &local, 0,
         NULL, NULL);
}

static void signal_fence(gpu_device *device, gpu_queue queue, uint32_t fence)
{
    opencl *self = (opencl *)device;
    if (self->fences[fence])
        clReleaseEvent(self->fences[fence]);
    self->fences[fence] = NULL;
    CALL(clEnqueueMarkerWithWaitList, self->queues[queue], 0, NULL, &self->fences[fence]);
    CALL(clFlush, self->queues[queue]);
}

static void follow(gpu_device *device, gpu_queue queue, uint32_t fence)
{
    opencl *self = (opencl *)device;
    if (self->fences[fence])
        CALL(clEnqueueBarrierWithWaitList, self->queues[queue], 1, &self->fences[fence], NULL);
}

/* clWaitForEvents spins a core on NVIDIA, so this polls, and sleeps a little longer each time. */
static void wait_for(gpu_device *device, uint32_t fence)
{
    opencl *self = (opencl *)device;
    for (uint32_t pause_us = 20; self->fences[fence]; pause_us = MIN(pause_us + pause_us / 8, 1000)) {
        cl_int state = CL_COMPLETE;
        CALL(clGetEventInfo, self->fences[fence], CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state,
             NULL);
        check(self, state, "queued work");
        if (state < 0 || state == CL_COMPLETE)
            return;
        sleep_seconds(1e-6 * pause_us);
    }
}

const gpu_driver wf_opencl_driver = {
    .list = list,
    .open = open_device,
    .close = close_device,
    .allocate = allocate,
    .release = release,
    .upload = upload,
    .download = download,
    .load = load,
    .unload = unload,
    .launch = launch,
    .signal = signal_fence,
    .follow = follow,
    .wait = wait_for,
};
