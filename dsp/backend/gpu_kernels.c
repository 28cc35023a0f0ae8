/* A GPU loads each kernel once, and keeps it until the GPU is closed. */
#include <stdio.h>
#include <stdlib.h>

#include "gpu.h"

struct loaded_kernel {
    gpu_kernel kernel;
    char options[MAX_OPTIONS];
    const char *name;
    loaded_kernel *next;
};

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
        if (!g->device->status)
            g->device->status = WF_NO_MEMORY;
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

void wf_gpu_unload_kernels(gpu *g)
{
    while (g->kernels) {
        loaded_kernel *first = g->kernels;
        g->kernels = first->next;
        g->driver->unload(g->device, &first->kernel);
        free(first);
    }
}
