/* These functions plan and launch the kernels of kernels/transform.cl. */
#include <assert.h>
#include <stdlib.h>

#include "gpu.h"

/* One table serves every size up to the one it was made for: see join() in kernels/butterfly.h. */
static void store_twiddles(gpu *g, uint32_t size)
{
    const size_t bytes = 2 * sizeof(float2) * size;
    if (g->buffers[BUFFER_TWIDDLES].bytes >= bytes || g->device->status)
        return;
    float2 *table = calloc(1, bytes);
    if (!table) {
        g->device->status = WF_NO_MEMORY;
        return;
    }
    for (uint32_t span = 1; span <= size; span *= 2)
        fill_twiddles(table + span, span, 1.0 / span);
    wf_gpu_store(g, &g->buffers[BUFFER_TWIDDLES], table, bytes);
    free(table);
}

/* Loads the kernels of the chosen shapes. Returns the first one whose group is larger than the driver allows
 * it, or else NULL. */
static const gpu_kernel *load_launches(gpu *g, gpu_transform *transform, const char *name)
{
    for (uint32_t i = 0; i < transform->count; i++) {
        const gpu_kernel *kernel = wf_gpu_transform_kernel(g, &transform->shapes[i], name);
        if (kernel && kernel->allowed_threads < kernel->threads)
            return kernel;
        transform->kernels[i] = kernel;
    }
    return NULL;
}

/* A kernel's own limit is known only once it is built. It depends on the kernel's registers, so it does not
 * lower the limits of other transforms. */
void wf_gpu_plan_transform(gpu *g, gpu_transform *transform, uint32_t size, const char *name)
{
    group_limits limits = g->device->limits;
    for (;;) {
        transform->count = wf_choose_shapes(size, limits, transform->shapes);
        const gpu_kernel *refused = load_launches(g, transform, name);
        if (!refused)
            break;
        assert(refused->allowed_threads < limits.threads);
        limits.threads = refused->allowed_threads;
    }
    if (transform->count == 0 && !g->device->status)
        g->device->status = WF_NO_MEMORY;
    store_twiddles(g, size);
}

static size_t groups(const shape *s, uint32_t transforms)
{
    return CEIL_DIV((size_t)transforms * (s->size / s->length), s->columns);
}

void wf_gpu_transform_frames(gpu *g, const gpu_transform *transform, frame_batch batch)
{
    gpu_buffer *in = batch.signals;
    for (uint32_t i = 0; i < transform->count; i++) {
        gpu_buffer *out = i + 1 < transform->count ? &g->buffers[BUFFER_BETWEEN] : batch.spectra;
        LAUNCH(g, transform->kernels[i], groups(&transform->shapes[i], batch.count), BUFFER(in), BUFFER(out),
               BUFFER(&g->buffers[BUFFER_TWIDDLES]), BUFFER(batch.window), VALUE(uint64_t, batch.start),
               VALUE(uint64_t, batch.hop), U32(batch.signal_count), U32(batch.pitch), U32(batch.count),
               U32(batch.in_db));
        in = out;
    }
}

void wf_gpu_transform_points(gpu *g, const gpu_transform *transform, gpu_buffer *in, gpu_buffer *out,
                             uint32_t count, uint32_t inverse)
{
    for (uint32_t i = 0; i < transform->count; i++) {
        gpu_buffer *next = i + 1 < transform->count ? &g->buffers[BUFFER_BETWEEN] : out;
        LAUNCH(g, transform->kernels[i], groups(&transform->shapes[i], count), BUFFER(in), BUFFER(next),
               BUFFER(&g->buffers[BUFFER_TWIDDLES]), U32(count), U32(inverse));
        in = next;
    }
}
