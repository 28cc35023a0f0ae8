/* A GPU's memory and kernels. */
#include "gpu.h"

#include <stdio.h>
#include <stdlib.h>

struct loaded_kernel {
    gpu_kernel kernel;
    char options[MAX_OPTIONS];
    const char *name;
    loaded_kernel *next;
};

wf_status wf_gpu_open(const gpu_driver *driver, const wf_device *device, uint64_t memory_limit,
                      workers *threads, gpu **g)
{
    gpu *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    made->backend = (backend){*device, threads, {&wf_gpu_stft, &wf_gpu_fft}};
    made->driver = driver;
    made->memory_limit = memory_limit ? MIN(memory_limit, device->memory_bytes) : device->memory_bytes;
    made->device = driver->open(device->index);
    const wf_status status = made->device ? made->device->status : OUT_OF_MEMORY();
    if (status)
        wf_gpu_close(made);
    else
        *g = made;
    return status;
}

void wf_gpu_close(gpu *g)
{
    if (g && g->device) {
        for (size_t i = 0; i < BUFFERS; i++)
            wf_gpu_release(g, &g->buffers[i]);
        for (loaded_kernel *next; g->kernels; g->kernels = next) {
            next = g->kernels->next;
            g->driver->unload(g->device, &g->kernels->kernel);
            free(g->kernels);
        }
        g->driver->close(g->device);
    }
    free(g);
}

void wf_gpu_release(gpu *g, gpu_buffer *buffer)
{
    if (buffer->bytes)
        g->driver->release(g->device, buffer);
    g->memory_used -= buffer->bytes;
    *buffer = (gpu_buffer){0};
}

static void reserve(gpu *g, gpu_buffer *buffer, size_t bytes, bool pinned)
{
    if (bytes <= buffer->bytes || g->device->status)
        return;
    if (bytes > g->device->largest_buffer || g->memory_used - buffer->bytes + bytes > g->memory_limit) {
        g->device->status = WF_NO_MEMORY;
        return;
    }
    /* Other plans count on the old buffer, so it stays until there is a new one. */
    gpu_buffer larger = {.bytes = bytes};
    g->driver->allocate(g->device, &larger, pinned);
    g->memory_used += bytes;
    wf_gpu_release(g, g->device->status ? &larger : buffer);
    if (!g->device->status)
        *buffer = larger;
}

void wf_gpu_reserve(gpu *g, gpu_buffer *buffer, size_t bytes)
{
    reserve(g, buffer, bytes, false);
}

void wf_gpu_store(gpu *g, gpu_buffer *buffer, const void *data, size_t bytes)
{
    wf_gpu_reserve(g, buffer, bytes);
    if (g->device->status)
        return;
    g->driver->upload(g->device, buffer, 0, data, bytes);
    g->driver->signal(g->device, QUEUE_UP, FENCE_UP);
    g->driver->wait(g->device, FENCE_UP);
}

void wf_gpu_reserve_transfers(gpu *g, size_t upload_bytes, size_t result_bytes)
{
    for (size_t slot = 0; slot < SLOTS; slot++) {
        reserve(g, &g->buffers[PINNED_IN + slot], MIN(upload_bytes, STAGE_BYTES), true);
        reserve(g, &g->buffers[PINNED_OUT + slot], result_bytes, true);
        reserve(g, &g->buffers[BUFFER_RESULT + slot], result_bytes, false);
    }
}

static const gpu_kernel *load_once(gpu *g, gpu_source source, loaded_kernel wanted)
{
    for (const loaded_kernel *known = g->kernels; known; known = known->next)
        if (strcmp(known->name, wanted.name) == 0 && strcmp(known->options, wanted.options) == 0)
            return &known->kernel;
    if (g->device->status)
        return NULL;

    g->driver->load(g->device, &wanted.kernel, source, wanted.options, wanted.name);
    loaded_kernel *kept = g->device->status ? NULL : malloc(sizeof *kept);
    if (!kept) {
        g->driver->unload(g->device, &wanted.kernel);
        g->device->status = g->device->status ? g->device->status : WF_NO_MEMORY;
        return NULL;
    }
    *kept = wanted;
    kept->next = g->kernels;
    g->kernels = kept;
    return &kept->kernel;
}

const gpu_kernel *wf_gpu_transform_kernel(gpu *g, const shape *s, const char *name)
{
    loaded_kernel wanted = {
        .kernel = {.threads = wf_shape_threads(s), .local_bytes = wf_shape_local_bytes(s)}, .name = name};
    wf_shape_options(s, wanted.options);
    return load_once(g, SOURCE_TRANSFORM, wanted);
}

const gpu_kernel *wf_gpu_picture_kernel(gpu *g, const char *name)
{
    for (uint32_t threads = MIN(PICTURE_THREADS, g->device->limits.threads); threads > 0;) {
        loaded_kernel wanted = {.kernel = {.threads = threads}, .name = name};
        snprintf(wanted.options, sizeof wanted.options, PICTURE_OPTIONS, threads);
        const gpu_kernel *kernel = load_once(g, SOURCE_PICTURE, wanted);
        if (!kernel || kernel->allowed_threads == threads)
            return kernel;
        threads = kernel->allowed_threads;
    }
    g->device->status = FAIL(WF_DEVICE_FAILED, "the driver allows %s no threads", name);
    return NULL;
}

wf_status wf_gpu_end_planning(gpu *g, uint32_t size)
{
    if (g->device->status != WF_NO_MEMORY)
        return g->device->status;
    g->device->status = WF_OK;
    return FAIL(WF_NO_MEMORY, "an FFT of %u on this many channels does not fit in the %llu MB of %s", size,
                (unsigned long long)g->memory_limit >> 20, g->backend.device.name);
}
