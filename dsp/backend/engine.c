/* Chooses a back end. An automatic engine works on the CPU until a GPU is ready, and again if that fails. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "binding.h"
#include "gpu.h"

const char *const wf_backend_names[WF_BACKEND_COUNT] = {"auto", "cuda", "opencl", "cpu"};

enum { MAX_DEVICES = 64 };

/* In order of preference. */
static const gpu_driver *const drivers[WF_BACKEND_CPU] = {
    [WF_BACKEND_CUDA] = &wf_cuda_driver,
    [WF_BACKEND_OPENCL] = &wf_opencl_driver,
};

struct wf_engine {
    wf_engine_spec spec;
    backend cpu;
    gpu *gpu;
    _Atomic(backend *) wanted; /* the starter thread publishes the GPU here */
    backend *used;
    bool proven; /* a job has succeeded */
    char failure[256];

    bool started;
    pthread_t starter;
    uint32_t last_size;  /* of the newest plan's FFT */
    uint32_t first_size; /* which the starter prepares for */
};

static wf_device cpu_device(uint32_t threads)
{
    wf_device device = {.backend = WF_BACKEND_CPU};
    snprintf(device.name, sizeof device.name, "FFTW on %u core%s", threads, threads == 1 ? "" : "s");
    return device;
}

uint32_t wf_list_devices(wf_device *devices, uint32_t capacity)
{
    uint32_t count = 0;
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_CPU; b++)
        count += drivers[b]->list(devices + count, capacity - count);
    if (count < capacity)
        devices[count++] = cpu_device(wf_core_count());
    return count;
}

static wf_status open_gpu(wf_engine *engine, wf_backend kind)
{
    const wf_engine_spec *spec = &engine->spec;
    wf_device devices[MAX_DEVICES];
    const uint32_t count = drivers[kind]->list(devices, MAX_DEVICES);
    if (count == 0)
        return WF_NO_DEVICE;
    if (spec->indexed && spec->index >= count)
        return FAIL(WF_NO_DEVICE, "there is no device %s:%u; the last is %s:%u", wf_backend_names[kind],
                    spec->index, wf_backend_names[kind], count - 1);

    uint32_t first_gpu = 0;
    while (first_gpu < count && !devices[first_gpu].is_gpu)
        first_gpu++;
    if (first_gpu == count && spec->backend == WF_BACKEND_AUTO)
        return FAIL(WF_NO_DEVICE, "no device is a GPU"); /* OpenCL on a CPU is slower than FFTW */
    const wf_device *device = &devices[spec->indexed ? spec->index : first_gpu % count];
    return wf_gpu_open(drivers[kind], device, spec->memory_limit, engine->cpu.workers, &engine->gpu);
}

static void *start_gpu(void *argument)
{
    wf_engine *engine = argument;
    for (wf_backend b = WF_BACKEND_CUDA; b < WF_BACKEND_CPU; b++) {
        if (!open_gpu(engine, b) && !wf_gpu_warm(engine->gpu, engine->first_size)) {
            atomic_store(&engine->wanted, &engine->gpu->backend);
            break;
        }
        wf_gpu_close(engine->gpu);
        engine->gpu = NULL;
    }
    return NULL;
}

wf_status wf_engine_open(const wf_engine_spec *spec, wf_engine **engine)
{
    *engine = NULL;
    if (spec->backend >= WF_BACKEND_COUNT)
        return FAIL(WF_INVALID, "unknown back end");
    const bool names_gpu = spec->backend == WF_BACKEND_CUDA || spec->backend == WF_BACKEND_OPENCL;
    if (spec->indexed && !names_gpu)
        return FAIL(WF_INVALID, "only cuda and opencl have numbered devices");
    wf_engine *made = calloc(1, sizeof *made);
    if (!made)
        return OUT_OF_MEMORY();

    const uint32_t threads = spec->threads ? MIN(spec->threads, wf_core_count()) : wf_core_count();
    made->spec = *spec;
    made->last_size = 4096;
    made->cpu = (backend){cpu_device(threads), wf_workers_create(threads), {&wf_cpu_stft, &wf_cpu_fft}};
    const wf_status status = !made->cpu.workers ? OUT_OF_MEMORY()
                             : names_gpu        ? open_gpu(made, spec->backend)
                                                : WF_OK;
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
    if (engine->spec.backend != WF_BACKEND_AUTO || engine->started)
        return;
    engine->first_size = engine->last_size;
    engine->started = pthread_create(&engine->starter, NULL, start_gpu, engine) == 0;
}

const wf_device *wf_engine_device(const wf_engine *engine)
{
    return &engine->used->device;
}

const char *wf_engine_failure(const wf_engine *engine)
{
    return engine->failure;
}

void wf_engine_close(wf_engine *engine)
{
    if (!engine)
        return;
    if (engine->started)
        pthread_join(engine->starter, NULL);
    wf_gpu_close(engine->gpu);
    wf_workers_destroy(engine->cpu.workers);
    free(engine);
}

void wf_unbind(binding *bound)
{
    if (bound->on && bound->plan)
        bound->on->plans[bound->kind]->destroy(bound->plan);
    if (bound->light_plan)
        bound->engine->cpu.plans[bound->kind]->destroy(bound->light_plan);
    bound->on = NULL;
    bound->plan = bound->light_plan = NULL;
}

/* Makes the plan on `on` unless it is there already, and runs the job if there is one. */
static wf_status attempt(binding *bound, backend *on, const void *job)
{
    const plan_ops *ops = on->plans[bound->kind];
    if (bound->on != on) {
        wf_unbind(bound);
        bound->on = on;
        const wf_status status = ops->create(on, bound->recipe, &bound->plan);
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
    engine->proven |= job && !status;
    if (!status || on == &engine->cpu ||
        !(automatic || (engine->spec.falls_back && engine->proven && !unfit)))
        return status;
    bound->too_large = unfit;
    if (!unfit) {
        snprintf(engine->failure, sizeof engine->failure, "%s", wf_last_error());
        atomic_store(&engine->wanted, &engine->cpu);
    }
    return attempt(bound, &engine->cpu, job);
}

wf_status wf_run_light(binding *bound, const void *job)
{
    backend *cpu = &bound->engine->cpu;
    const plan_ops *ops = cpu->plans[bound->kind];
    if (!bound->on || bound->on == cpu)
        return wf_run_bound(bound, job);
    const wf_status status = bound->light_plan ? WF_OK : ops->create(cpu, bound->recipe, &bound->light_plan);
    if (status)
        wf_unbind(bound);
    return status ? status : ops->run(bound->light_plan, job);
}

wf_status wf_bind(binding *bound, wf_engine *engine, plan_kind kind, const void *recipe)
{
    *bound = (binding){.engine = engine, .kind = kind, .recipe = recipe};
    if (kind == PLAN_STFT)
        engine->last_size = ((const stft_recipe *)recipe)->size;
    return wf_run_bound(bound, NULL);
}
