/* These functions find the device that an engine will use, and note why others were passed over. */
#include <assert.h>
#include <stdio.h>

#include "engine_state.h"

enum { MAX_DEVICES = 64 };

const gpu_driver *wf_driver_of(wf_backend kind)
{
    switch (kind) {
    case WF_BACKEND_CUDA:
        return &wf_cuda_driver;
    case WF_BACKEND_OPENCL:
        return &wf_opencl_driver;
    default:
        return NULL;
    }
}

/* Adds the calling thread's last error to the reasons why devices were passed over. */
static void note_skipped(wf_engine *engine, const char *name)
{
    assert(!atomic_load(&engine->searched));
    const size_t used = strlen(engine->skipped);
    snprintf(engine->skipped + used, sizeof engine->skipped - used, "%s%s: %s", used > 0 ? "; " : "", name,
             wf_last_error());
}

static wf_status open_gpu(wf_engine *engine, const wf_device *device)
{
    assert(!engine->gpu);
    return wf_gpu_open(wf_driver_of(device->backend), device, engine->spec.memory_limit, engine->cpu.workers,
                       &engine->gpu);
}

/* Makes the device the engine's GPU if it starts and computes correctly. */
static void try_device(wf_engine *engine, const wf_device *device)
{
    wf_status status = open_gpu(engine, device);
    if (!status)
        status = wf_gpu_self_test(engine->gpu, engine->first_size);
    if (!status && engine->spec.backend == WF_BACKEND_AUTO)
        status = wf_gpu_preload(engine->gpu, engine->first_size);
    if (status) {
        note_skipped(engine, device->name);
        wf_gpu_close(engine->gpu);
        engine->gpu = NULL;
    }
}

/* Tries either the GPUs or the other devices of a list, until the engine has one. */
static void try_devices(wf_engine *engine, const wf_device *devices, uint32_t count, bool gpus)
{
    for (uint32_t i = 0; i < count && !engine->gpu; i++)
        if (devices[i].is_gpu == gpus)
            try_device(engine, &devices[i]);
}

wf_status wf_open_named_device(wf_engine *engine)
{
    const wf_engine_spec *spec = &engine->spec;
    const char *name = wf_backend_names[spec->backend];
    wf_device devices[MAX_DEVICES];
    uint32_t count;
    wf_driver_of(spec->backend)->list(devices, MAX_DEVICES, &count);
    if (count == 0)
        return WF_NO_DEVICE;
    if (spec->indexed && spec->index >= count)
        return FAIL(WF_NO_DEVICE, "there is no device %s:%u; the last is %s:%u", name, spec->index, name,
                    count - 1);

    /* With no other device to go on to, a test would only delay the first plan, which reports any fault. */
    if (spec->indexed)
        return open_gpu(engine, &devices[spec->index]);
    if (count == 1)
        return open_gpu(engine, &devices[0]);

    try_devices(engine, devices, count, true);
    try_devices(engine, devices, count, false);
    if (!engine->gpu)
        return FAIL(WF_DEVICE_FAILED, "%s", engine->skipped);
    atomic_store(&engine->searched, true);
    return WF_OK;
}

/* The search tries only GPUs, because OpenCL on a CPU is slower than FFTW. It prefers CUDA. */
void *wf_search_for_gpu(void *argument)
{
    wf_engine *engine = argument;
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_CPU && !engine->gpu; b++) {
        wf_device devices[MAX_DEVICES];
        uint32_t count;
        const wf_status status = wf_driver_of(b)->list(devices, MAX_DEVICES, &count);
        if (status == WF_DEVICE_FAILED)
            note_skipped(engine, wf_backend_names[b]);
        try_devices(engine, devices, count, true);
    }
    atomic_store(&engine->searched, true);
    if (engine->gpu)
        atomic_store(&engine->wanted, &engine->gpu->backend);
    return NULL;
}
