/* A driver holds the little that differs between CUDA and OpenCL: how to allocate, copy, launch and wait.
 *
 * Calls on a device return nothing. The first failure is kept in its `status`, with the cause in
 * wf_last_error. Later calls do no harm, so a caller checks once, after waiting. */
#ifndef WF_DRIVER_H
#define WF_DRIVER_H

#include <stddef.h>

#include <wavefall/engine.h>

#include "shape.h"

typedef struct {
    group_limits limits;
    uint64_t largest_buffer;
    wf_status status;
} gpu_device;

typedef struct {
    union {
        unsigned long long address; /* CUDA uses this. */
        void *object;               /* OpenCL uses this. */
    } handle;
    void *host; /* This is set only for pinned host memory. */
    size_t bytes;
} gpu_buffer;

typedef struct {
    void *program;
    void *function;
    uint32_t threads;
    uint32_t local_bytes;
    uint32_t allowed_threads; /* The kernel cannot be launched if the driver allows fewer than `threads`. */
} gpu_kernel;

typedef struct {
    void *value;
    size_t bytes;
} gpu_argument;

enum { MAX_ARGUMENTS = 16 };

typedef enum { SOURCE_TRANSFORM, SOURCE_PICTURE } gpu_source;

/* Work in a queue is done in order. Queues run beside one another. */
typedef enum { QUEUE_UP, QUEUE_COMPUTE, QUEUE_DOWN, QUEUES } gpu_queue;

/* A fence stands for a queue's work up to its last signal, and for nothing until then. There are SLOTS fences
 * of each kind. */
enum { SLOTS = 2, FENCE_UP = 0, FENCE_COMPUTED = SLOTS, FENCE_DOWN = 2 * SLOTS, FENCES = 3 * SLOTS };

typedef struct {
    /* Sets `count` to the number of devices described. Fails as wf_check_backend does if there are none. */
    wf_status (*list)(wf_device *devices, uint32_t capacity, uint32_t *count);
    /* Unless this gives NULL, the device must be closed, whatever its status. */
    gpu_device *(*open)(uint32_t index);
    void (*close)(gpu_device *device);

    /* Allocates buffer->bytes, and fills in the handle, and `host` if the memory is pinned. */
    void (*allocate)(gpu_device *device, gpu_buffer *buffer, bool pinned);
    void (*release)(gpu_device *device, gpu_buffer *buffer);
    /* These two are queued on QUEUE_UP and QUEUE_DOWN. */
    void (*upload)(gpu_device *device, const gpu_buffer *to, size_t offset, const void *from, size_t bytes);
    void (*download)(gpu_device *device, void *to, const gpu_buffer *from, size_t offset, size_t bytes);

    /* Fills in the program, function and allowed_threads of a kernel whose other fields are set. */
    void (*load)(gpu_device *device, gpu_kernel *kernel, gpu_source source, const char *options,
                 const char *name);
    void (*unload)(gpu_device *device, gpu_kernel *kernel);
    /* A launch is queued on QUEUE_COMPUTE. */
    void (*launch)(gpu_device *device, const gpu_kernel *kernel, uint32_t groups,
                   const gpu_argument *arguments, uint32_t count);

    void (*signal)(gpu_device *device, gpu_queue queue, uint32_t fence);
    void (*follow)(gpu_device *device, gpu_queue queue, uint32_t fence); /* The queue waits for the fence. */
    void (*wait)(gpu_device *device, uint32_t fence); /* The calling thread sleeps until the fence. */
} gpu_driver;

extern const gpu_driver wf_cuda_driver, wf_opencl_driver;

#endif
