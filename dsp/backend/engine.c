/* Chooses a back end. An automatic engine works on the CPU until a GPU is ready, and again if that fails. */
#include <assert.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "binding.h"
#include "gpu.h"
#include "thread.h"

const char *const wf_backend_names[WF_BACKEND_COUNT] = {"auto", "cuda", "opencl", "cpu"};

enum { MAX_DEVICES = 64, USUAL_SIZE = 4096 };

/* In order of preference. */
static const gpu_driver *const drivers[WF_BACKEND_CPU] = {
    [WF_BACKEND_CUDA] = &wf_cuda_driver,
    [WF_BACKEND_OPENCL] = &wf_opencl_driver,
};

struct wf_engine {
    wf_engine_spec spec;
    wf_cancellation cancellation;
    backend cpu;
    gpu *gpu;
    _Atomic(backend *) wanted; /* the starter thread publishes the GPU here */
    backend *used;
    bool has_succeeded; /* a job has succeeded */
    char failure[256];
    char skipped[1024];
    atomic_bool searched; /* once this is set, `skipped` no longer changes and may be read */

    bool started;
    thread_handle search_thread;
    uint32_t last_size;  /* of the newest plan's FFT */
    uint32_t first_size; /* which the starter prepares for */
};

static wf_device cpu_device(uint32_t threads)
{
    wf_device device = {.backend = WF_BACKEND_CPU};
    snprintf(device.name, sizeof device.name, "FFTW on %u core%s", threads, threads == 1 ? "" : "s");
    return device;
}

static bool has_driver(wf_backend kind)
{
    return kind == WF_BACKEND_CUDA || kind == WF_BACKEND_OPENCL;
}

uint32_t wf_list_devices(wf_device *devices, uint32_t capacity)
{
    if (!devices)
        return 0;
    uint32_t count = 0;
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_CPU; b++) {
        uint32_t listed;
        drivers[b]->list(devices + count, capacity - count, &listed);
        count += listed;
    }
    if (count < capacity)
        devices[count++] = cpu_device(core_count());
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
    return drivers[kind]->list(&first, 1, &count);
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
    return wf_gpu_open(drivers[device->backend], device, engine->spec.memory_limit, engine->cpu.workers,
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

static wf_status open_named(wf_engine *engine)
{
    const wf_engine_spec *spec = &engine->spec;
    const char *name = wf_backend_names[spec->backend];
    wf_device devices[MAX_DEVICES];
    uint32_t count;
    drivers[spec->backend]->list(devices, MAX_DEVICES, &count);
    if (count == 0)
        return WF_NO_DEVICE;
    if (spec->indexed && spec->index >= count)
        return FAIL(WF_NO_DEVICE, "there is no device %s:%u; the last is %s:%u", name, spec->index, name,
                    count - 1);

    /* With no other device to go on to, a trial would only delay the first plan, which reports any fault. */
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

/* The starter thread tries only GPUs, because OpenCL on a CPU is slower than FFTW. */
static void *start_gpu(void *argument)
{
    wf_engine *engine = argument;
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_CPU && !engine->gpu; b++) {
        wf_device devices[MAX_DEVICES];
        uint32_t count;
        const wf_status status = drivers[b]->list(devices, MAX_DEVICES, &count);
        if (status == WF_DEVICE_FAILED)
            note_skipped(engine, wf_backend_names[b]);
        try_devices(engine, devices, count, true);
    }
    atomic_store(&engine->searched, true);
    if (engine->gpu)
        atomic_store(&engine->wanted, &engine->gpu->backend);
    return NULL;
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
    made->last_size = made->first_size = USUAL_SIZE;
    made->cpu = (backend){cpu_device(threads), workers_create(threads), {&wf_cpu_stft, &wf_cpu_fft}};
    atomic_init(&made->searched, false);
    wf_status status = WF_OK;
    if (!made->cpu.workers)
        status = OUT_OF_MEMORY();
    else if (names_gpu)
        status = open_named(made);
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
    engine->started = thread_start(&engine->search_thread, start_gpu, engine);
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

void wf_unbind(binding *bound)
{
    if (bound->on && bound->plan)
        bound->on->plans[bound->kind]->destroy(bound->plan);
    if (bound->cpu_plan)
        bound->engine->cpu.plans[bound->kind]->destroy(bound->cpu_plan);
    bound->on = NULL;
    bound->plan = bound->cpu_plan = NULL;
}

/* Makes the plan on `on` unless it is there already, and runs the job if there is one. */
static wf_status attempt(binding *bound, backend *on, const void *job)
{
    const plan_ops *ops = on->plans[bound->kind];
    if (bound->on != on) {
        wf_unbind(bound);
        bound->on = on;
        const wf_status status = ops->create(on, bound->params, &bound->plan);
        if (status) {
            wf_unbind(bound);
            return status;
        }
    }
    bound->engine->used = on;
    return job ? ops->run(bound->plan, job) : WF_OK;
}

/* A job depends on nothing but its arguments, so one that a GPU fails is simply run again. */
wf_status wf_run_bound(binding *bound, const void *job)
{
    wf_engine *engine = bound->engine;
    backend *on = bound->too_large ? &engine->cpu : atomic_load(&engine->wanted);
    const wf_status status = attempt(bound, on, job);
    const bool automatic = engine->spec.backend == WF_BACKEND_AUTO,
               unfit = status == WF_NO_MEMORY && !bound->on;
    engine->has_succeeded |= job && !status;
    if (!status || on == &engine->cpu ||
        !(automatic || (engine->spec.falls_back && engine->has_succeeded && !unfit)))
        return status;
    bound->too_large = unfit;
    if (!unfit) {
        snprintf(engine->failure, sizeof engine->failure, "%s", wf_last_error());
        atomic_store(&engine->wanted, &engine->cpu);
    }
    return attempt(bound, &engine->cpu, job);
}

wf_status wf_run_on_cpu(binding *bound, const void *job)
{
    backend *cpu = &bound->engine->cpu;
    const plan_ops *ops = cpu->plans[bound->kind];
    /* The plan follows its engine first, without the job. */
    wf_status status = wf_run_bound(bound, NULL);
    if (status)
        return status;
    if (bound->on == cpu)
        return ops->run(bound->plan, job);
    if (!bound->cpu_plan)
        status = ops->create(cpu, bound->params, &bound->cpu_plan);
    if (status)
        wf_unbind(bound);
    return status ? status : ops->run(bound->cpu_plan, job);
}

wf_status wf_bind(binding *bound, wf_engine *engine, plan_kind kind, const void *params)
{
    *bound = (binding){.engine = engine, .kind = kind, .params = params};
    if (kind == PLAN_STFT)
        engine->last_size = ((const stft_params *)params)->size;
    return wf_run_bound(bound, NULL);
}
