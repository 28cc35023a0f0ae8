/* An engine owns the CPU back end and at most one GPU. An automatic engine works on the CPU until a GPU is
 * ready, and again if that fails. */
#include <stdio.h>
#include <stdlib.h>

#include "binding.h"
#include "engine_state.h"

const char *const wf_backend_names[WF_BACKEND_COUNT] = {"auto", "cuda", "opencl", "cpu"};

static wf_device cpu_device(uint32_t threads)
{
    wf_device device = {.backend = WF_BACKEND_CPU};
    snprintf(device.name, sizeof device.name, "FFTW on %u core%s", threads, threads == 1 ? "" : "s");
    return device;
}

static bool has_driver(wf_backend kind)
{
    return wf_driver_of(kind) != NULL;
}

uint32_t wf_list_devices(wf_device *devices, uint32_t capacity)
{
    if (!devices)
        return 0;
    uint32_t count = 0;
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_CPU; b++) {
        uint32_t listed;
        wf_driver_of(b)->list(devices + count, capacity - count, &listed);
        count += listed;
    }
    if (count < capacity) {
        devices[count] = cpu_device(core_count());
        count++;
    }
    return count;
}

wf_status wf_check_backend(wf_backend kind)
{
    if (kind >= WF_BACKEND_COUNT)
        return FAIL(WF_INVALID, "unknown back end");
    if (!has_driver(kind))
        return WF_OK;
    wf_device first;
    uint32_t count;
    return wf_driver_of(kind)->list(&first, 1, &count);
}

wf_status wf_check_device(const wf_device *device)
{
    if (!device || device->backend == WF_BACKEND_AUTO)
        return FAIL(WF_INVALID, "the device must be one from wf_list_devices");
    const wf_engine_spec spec = {
        .backend = device->backend, .indexed = has_driver(device->backend), .index = device->index};
    wf_engine *engine;
    wf_status status = wf_engine_open(&spec, &engine);
    if (!status && engine->gpu)
        status = wf_gpu_self_test(engine->gpu, USUAL_SIZE);
    wf_engine_close(engine);
    return status;
}

wf_status wf_engine_open(const wf_engine_spec *spec, wf_engine **engine)
{
    if (!engine)
        return NULL_ARGUMENT("its result");
    *engine = NULL;
    if (!spec)
        return NULL_ARGUMENT("the spec");
    if (spec->backend >= WF_BACKEND_COUNT)
        return FAIL(WF_INVALID, "unknown back end");
    const bool names_gpu = has_driver(spec->backend);
    if (spec->indexed && !names_gpu)
        return FAIL(WF_INVALID, "only cuda and opencl have numbered devices");
    wf_engine *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();

    const uint32_t threads = spec->threads ? MIN(spec->threads, core_count()) : core_count();
    made->spec = *spec;
    made->last_size = USUAL_SIZE;
    made->first_size = USUAL_SIZE;
    made->cpu = (backend){
        .device = cpu_device(threads),
        .workers = workers_create(threads),
        .plans = {
            [PLAN_STFT] = &wf_cpu_stft, [PLAN_FFT] = &wf_cpu_fft, [PLAN_HISTOGRAM] = &wf_cpu_histogram}};
    atomic_init(&made->searched, false);
    wf_status status = WF_OK;
    if (!made->cpu.workers)
        status = OUT_OF_MEMORY();
    else if (names_gpu)
        status = wf_open_named_device(made);
    if (status) {
        wf_engine_close(made);
        return status;
    }
    made->used = made->gpu ? &made->gpu->backend : &made->cpu;
    atomic_init(&made->wanted, made->used);
    *engine = made;
    return WF_OK;
}

void wf_engine_accelerate(wf_engine *engine)
{
    if (!engine || engine->spec.backend != WF_BACKEND_AUTO || engine->started)
        return;
    engine->first_size = engine->last_size;
    engine->started = thread_start(&engine->search_thread, wf_search_for_gpu, engine);
}

void wf_engine_set_cancellation(wf_engine *engine, wf_cancellation cancellation)
{
    if (engine)
        engine->cancellation = cancellation;
}

wf_cancellation wf_engine_cancellation(const wf_engine *engine)
{
    return engine->cancellation;
}

const wf_device *wf_engine_device(const wf_engine *engine)
{
    static const wf_device none;
    if (!engine)
        return &none;
    return &engine->used->device;
}

const char *wf_engine_failure(const wf_engine *engine)
{
    if (!engine)
        return "";
    return engine->failure;
}

const char *wf_engine_skipped(const wf_engine *engine)
{
    if (!engine || !atomic_load(&engine->searched))
        return "";
    return engine->skipped;
}

workers *wf_engine_workers(const wf_engine *engine)
{
    return engine->cpu.workers;
}

void wf_engine_close(wf_engine *engine)
{
    if (!engine)
        return;
    if (engine->started)
        thread_join(engine->search_thread);
    wf_gpu_close(engine->gpu);
    workers_destroy(engine->cpu.workers);
    free(engine);
}
