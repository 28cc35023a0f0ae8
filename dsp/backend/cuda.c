/* This driver uses CUDA's driver API. It loads that at run time, so the program also runs where there is
 * none. */
#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_images.h"
#include "driver.h"
#include "failure.h"
#include "thread.h"

/* clang-format off */
#define FUNCTIONS(X) \
    X(cuInit) X(cuDriverGetVersion) X(cuGetErrorString) \
    X(cuDeviceGet) X(cuDeviceGetCount) X(cuDeviceGetName) X(cuDeviceGetAttribute) X(cuDeviceTotalMem) \
    X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease) X(cuCtxSetCurrent) \
    X(cuMemAlloc) X(cuMemFree) X(cuMemHostAlloc) X(cuMemFreeHost) X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) \
    X(cuModuleLoadData) X(cuModuleUnload) X(cuModuleGetFunction) X(cuFuncSetAttribute) X(cuLaunchKernel) \
    X(cuStreamCreate) X(cuStreamDestroy) X(cuStreamWaitEvent) \
    X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize)
/* clang-format on */

/* cuda.h turns these names into versioned ones, so each pointer has the type of the symbol that is looked up.
 */
#define DECLARE(name) __typeof__(name) *(name);
#define QUOTE(name) #name
#define LOOK_UP(name) complete &= look_up(library, QUOTE(name), &api.name);

static struct {
    FUNCTIONS(DECLARE)
} api;

/* The driver is started once, so the outcome is kept for every later caller. */
static struct {
    wf_status status;
    char cause[256];
} startup;

typedef struct {
    gpu_device base;
    CUdevice device;
    CUcontext context;
    CUstream queues[QUEUES];
    CUevent fences[FENCES];
} cuda;

static const char *error_text(CUresult result)
{
    const char *text = NULL;
    api.cuGetErrorString(result, &text);
    return text ? text : "unknown error";
}

static bool look_up(void *library, const char *name, void *function_pointer)
{
    void *symbol = dlsym(library, name);
    memcpy(function_pointer, &symbol, sizeof symbol);
    return symbol != NULL;
}

static wf_status load_driver(void)
{
    void *library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library)
        return FAIL(WF_NO_DEVICE, "no NVIDIA driver is installed");
    bool complete = true;
    FUNCTIONS(LOOK_UP)
    int version = 0;
    CUresult result = CUDA_SUCCESS;
    if (complete)
        result = api.cuDriverGetVersion(&version);
    if (result == CUDA_ERROR_STUB_LIBRARY)
        return FAIL(WF_NO_DEVICE, "no NVIDIA driver is installed");
    if (version / 1000 < CUDA_VERSION / 1000)
        return FAIL(WF_DEVICE_FAILED,
                    "the NVIDIA driver is older than CUDA %d, which this copy was built with",
                    CUDA_VERSION / 1000);
    result = api.cuInit(0);
    if (result == CUDA_ERROR_NO_DEVICE)
        return FAIL(WF_NO_DEVICE, "there is no CUDA device");
    if (result)
        return FAIL(WF_DEVICE_FAILED, "the NVIDIA driver does not start: %s", error_text(result));
    return WF_OK;
}

static void start_driver(void)
{
    startup.status = load_driver();
    if (startup.status)
        snprintf(startup.cause, sizeof startup.cause, "%s", wf_last_error());
}

/* Keeps a device's first failure in its status. */
static void check(cuda *self, CUresult result, const char *function)
{
    if (!result || self->base.status)
        return;
    const wf_status status = result == CUDA_ERROR_OUT_OF_MEMORY ? WF_NO_MEMORY : WF_DEVICE_FAILED;
    self->base.status = FAIL(status, "CUDA: %s (%s)", error_text(result), function);
}

#define CALL(function, ...) check(self, api.function(__VA_ARGS__), #function)

/* The engine may be used from any thread, so every entry makes its context current. */
static cuda *enter(gpu_device *device)
{
    cuda *self = (cuda *)device;
    CALL(cuCtxSetCurrent, self->context);
    return self;
}

static wf_status list(wf_device *devices, uint32_t capacity, uint32_t *count)
{
    static once_state once = ONCE_INITIALIZER;
    run_once(&once, start_driver);
    *count = 0;
    if (startup.status)
        return FAIL(startup.status, "%s", startup.cause);
    int present = 0;
    api.cuDeviceGetCount(&present);
    if (present == 0)
        return FAIL(WF_NO_DEVICE, "there is no CUDA device");

    *count = MIN((uint32_t)present, capacity);
    for (uint32_t i = 0; i < *count; i++) {
        CUdevice device = 0;
        size_t memory = 0;
        api.cuDeviceGet(&device, (int)i);
        api.cuDeviceTotalMem(&memory, device);
        devices[i] =
            (wf_device){.backend = WF_BACKEND_CUDA, .index = i, .is_gpu = true, .memory_bytes = memory};
        api.cuDeviceGetName(devices[i].name, sizeof devices[i].name, device);
    }
    return WF_OK;
}

static gpu_device *open_device(uint32_t index)
{
    cuda *self = calloc(1, sizeof *self);
    if (!self)
        return NULL;
    int local_bytes = 0;
    CALL(cuDeviceGet, &self->device, (int)index);
    if (!self->base.status)
        CALL(cuDevicePrimaryCtxRetain, &self->context, self->device);
    if (!self->base.status) {
        enter(&self->base);
        CALL(cuDeviceGetAttribute, &local_bytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
             self->device);
        for (size_t i = 0; i < QUEUES; i++)
            CALL(cuStreamCreate, &self->queues[i], CU_STREAM_NON_BLOCKING);
        for (size_t i = 0; i < FENCES; i++)
            CALL(cuEventCreate, &self->fences[i], CU_EVENT_BLOCKING_SYNC | CU_EVENT_DISABLE_TIMING);
    }
    size_t tier = 0;
    while (tier + 1 < COUNT(cuda_tiers) && cuda_tiers[tier].local_bytes > (uint32_t)local_bytes)
        tier++;
    self->base.limits = cuda_tiers[tier];
    self->base.largest_buffer = UINT64_MAX;
    return &self->base;
}

static void close_device(gpu_device *device)
{
    cuda *self = enter(device);
    for (size_t i = 0; i < FENCES && self->fences[i]; i++)
        api.cuEventDestroy(self->fences[i]);
    for (size_t i = 0; i < QUEUES && self->queues[i]; i++)
        api.cuStreamDestroy(self->queues[i]);
    if (self->context)
        api.cuDevicePrimaryCtxRelease(self->device);
    free(self);
}

static void allocate(gpu_device *device, gpu_buffer *buffer, bool pinned)
{
    cuda *self = enter(device);
    if (pinned)
        CALL(cuMemHostAlloc, &buffer->host, buffer->bytes, 0);
    else
        CALL(cuMemAlloc, &buffer->handle.address, buffer->bytes);
}

static void release(gpu_device *device, gpu_buffer *buffer)
{
    enter(device);
    if (buffer->host)
        api.cuMemFreeHost(buffer->host);
    if (buffer->handle.address)
        api.cuMemFree(buffer->handle.address);
}

static void upload(gpu_device *device, const gpu_buffer *to, size_t offset, const void *from, size_t bytes)
{
    cuda *self = enter(device);
    CALL(cuMemcpyHtoDAsync, to->handle.address + offset, from, bytes, self->queues[QUEUE_UP]);
}

static void download(gpu_device *device, void *to, const gpu_buffer *from, size_t offset, size_t bytes)
{
    cuda *self = enter(device);
    CALL(cuMemcpyDtoHAsync, to, from->handle.address + offset, bytes, self->queues[QUEUE_DOWN]);
}

static void load(gpu_device *device, gpu_kernel *kernel, gpu_source source, const char *options,
                 const char *name)
{
    (void)source; /* The options alone tell the images apart. */
    cuda *self = enter(device);
    const cuda_image *image = wf_cuda_images;
    while (image->options && strcmp(image->options, options) != 0)
        image++;
    CUmodule module = NULL;
    CUfunction function = NULL;
    CALL(cuModuleLoadData, &module, image->fatbin);
    if (!device->status)
        CALL(cuModuleGetFunction, &function, module, name);
    if (!device->status)
        CALL(cuFuncSetAttribute, function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
             (int)kernel->local_bytes);
    kernel->program = module;
    kernel->function = function;
    kernel->allowed_threads = kernel->threads; /* The kernel's launch bounds make the compiler ensure this. */
}

static void unload(gpu_device *device, gpu_kernel *kernel)
{
    enter(device);
    if (kernel->program)
        api.cuModuleUnload(kernel->program);
}

static void launch(gpu_device *device, const gpu_kernel *kernel, uint32_t groups,
                   const gpu_argument *arguments, uint32_t count)
{
    cuda *self = enter(device);
    void *values[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < count; i++)
        values[i] = arguments[i].value;
    CALL(cuLaunchKernel, kernel->function, groups, 1, 1, kernel->threads, 1, 1, kernel->local_bytes,
         self->queues[QUEUE_COMPUTE], values, NULL);
}

static void signal_fence(gpu_device *device, gpu_queue queue, uint32_t fence)
{
    cuda *self = enter(device);
    CALL(cuEventRecord, self->fences[fence], self->queues[queue]);
}

static void follow(gpu_device *device, gpu_queue queue, uint32_t fence)
{
    cuda *self = enter(device);
    CALL(cuStreamWaitEvent, self->queues[queue], self->fences[fence], 0);
}

static void wait_for(gpu_device *device, uint32_t fence)
{
    cuda *self = enter(device);
    CALL(cuEventSynchronize, self->fences[fence]);
}

const gpu_driver wf_cuda_driver = {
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
