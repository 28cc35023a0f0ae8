/* These functions open a GPU and manage its memory. */
#include "gpu.h"

#include <stdlib.h>

wf_status wf_gpu_open(const gpu_driver *driver, const wf_device *device, uint64_t memory_limit,
                      workers *threads, gpu **g)
{
    gpu *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();
    made->backend = (backend){
        .device = *device,
        .workers = threads,
        .plans = {
            [PLAN_STFT] = &wf_gpu_stft, [PLAN_FFT] = &wf_gpu_fft, [PLAN_HISTOGRAM] = &wf_gpu_histogram}};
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
        wf_gpu_unload_kernels(g);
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
    if (g->device->status) {
        wf_gpu_release(g, &larger);
        return;
    }
    wf_gpu_release(g, buffer);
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

wf_status wf_gpu_end_planning(gpu *g, uint32_t size)
{
    if (g->device->status != WF_NO_MEMORY)
        return g->device->status;
    g->device->status = WF_OK;
    return FAIL(WF_NO_MEMORY, "an FFT of %u on this many channels does not fit in the %llu MB of %s", size,
                (unsigned long long)g->memory_limit >> 20, g->backend.device.name);
}
