/* Transfers take turns between two pinned buffers each way, so the host fills or empties one while the bus
 * moves the other and the GPU computes. */
#include "gpu.h"

void wf_gpu_upload(gpu *g, const gpu_buffer *to, size_t offset, const void *from, size_t bytes)
{
    for (size_t done = 0; done < bytes && !g->device->status;) {
        g->in_slot = (g->in_slot + 1) % SLOTS;
        const uint32_t slot = g->in_slot;
        const gpu_buffer *stage = &g->buffers[PINNED_IN + slot];
        const size_t piece = MIN(bytes - done, stage->bytes);
        g->driver->wait(g->device, FENCE_UP + slot);
        workers_copy(g->backend.workers, stage->host, (const char *)from + done, piece);
        g->driver->upload(g->device, to, offset + done, stage->host, piece);
        g->driver->signal(g->device, QUEUE_UP, FENCE_UP + slot);
        done += piece;
    }
    g->driver->follow(g->device, QUEUE_COMPUTE, FENCE_UP + g->in_slot);
}

static void collect(gpu *g, uint32_t slot)
{
    if (!g->results[slot].to)
        return;
    const size_t bytes = g->results[slot].bytes;
    g->driver->wait(g->device, (bytes ? FENCE_DOWN : FENCE_COMPUTED) + slot);
    if (!g->device->status)
        workers_copy(g->backend.workers, g->results[slot].to, g->buffers[PINNED_OUT + slot].host, bytes);
    g->results[slot].to = NULL;
}

gpu_buffer *wf_gpu_begin_batch(gpu *g)
{
    g->out_slot = (g->out_slot + 1) % SLOTS;
    collect(g, g->out_slot);
    return &g->buffers[BUFFER_RESULT + g->out_slot];
}

void wf_gpu_hold_uploads(gpu *g)
{
    g->driver->follow(g->device, QUEUE_UP, FENCE_COMPUTED + (g->out_slot + SLOTS - 1) % SLOTS);
}

void wf_gpu_end_batch(gpu *g, void *to, size_t bytes)
{
    const uint32_t slot = g->out_slot;
    g->results[slot].to = to;
    g->results[slot].bytes = bytes;
    g->driver->signal(g->device, QUEUE_COMPUTE, FENCE_COMPUTED + slot);
    if (bytes == 0)
        return;
    g->driver->follow(g->device, QUEUE_DOWN, FENCE_COMPUTED + slot);
    g->driver->download(g->device, g->buffers[PINNED_OUT + slot].host, &g->buffers[BUFFER_RESULT + slot], 0,
                        bytes);
    g->driver->signal(g->device, QUEUE_DOWN, FENCE_DOWN + slot);
}

wf_status wf_gpu_finish(gpu *g)
{
    for (uint32_t age = 1; age <= SLOTS; age++)
        collect(g, (g->out_slot + age) % SLOTS);
    return g->device->status;
}
