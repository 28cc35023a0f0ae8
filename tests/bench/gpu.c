/* This benchmark times the transform kernels, launched as the library launches them, beside cuFFT and VkFFT.
 * The input and output stay on the device. */
#include <stdio.h>

#include "backend/gpu.h"
#include "bench.h"
#include "clock.h"

static struct {
    gpu *on;
    gpu_transform transform;
    gpu_buffer signals, window, spectra;
    frame_batch batch;
    size_t bins;
} ours;

static bool prepare(const job *j)
{
    gpu *g = ours.on;
    if (!g)
        return false;
    const uint32_t count = j->frames * j->channels;
    ours.bins = j->size / 2 + 1;
    ours.batch = (frame_batch){.signals = &ours.signals,
                               .window = &ours.window,
                               .spectra = &ours.spectra,
                               .hop = (uint64_t)j->hop << TICK_BITS,
                               .signal_count = j->channels,
                               .pitch = j->pitch,
                               .count = count,
                               .in_db = true};
    wf_gpu_plan_transform(g, &ours.transform, j->size / 2, "transform_frames");
    wf_gpu_store(g, &ours.signals, j->signals, sizeof(float) * j->pitch * j->channels);
    wf_gpu_store(g, &ours.window, j->window, sizeof(float) * j->size);
    wf_gpu_reserve(g, &ours.spectra, sizeof(float) * count * ours.bins);
    if (ours.transform.count > 1)
        wf_gpu_reserve(g, &g->buffers[BUFFER_BETWEEN], sizeof(float) * count * j->size);
    return !wf_gpu_end_planning(g, j->size);
}

static void start(void)
{
    wf_gpu_transform_frames(ours.on, &ours.transform, ours.batch);
}

static void wait_on(gpu_queue queue)
{
    ours.on->driver->signal(ours.on->device, queue, FENCE_COMPUTED);
    ours.on->driver->wait(ours.on->device, FENCE_COMPUTED);
}

static void finish(void)
{
    wait_on(QUEUE_COMPUTE);
}

static void fetch(size_t spectrum, float *levels_db)
{
    const size_t bytes = ours.bins * sizeof *levels_db;
    ours.on->driver->download(ours.on->device, levels_db, &ours.spectra, spectrum * bytes, bytes);
    wait_on(QUEUE_DOWN);
}

static void release(void)
{
    if (!ours.on)
        return;
    wf_gpu_release(ours.on, &ours.signals);
    wf_gpu_release(ours.on, &ours.window);
    wf_gpu_release(ours.on, &ours.spectra);
}

static gpu *open_first_gpu(const gpu_driver *driver)
{
    wf_device devices[16];
    gpu *g = NULL;
    uint32_t count;
    driver->list(devices, COUNT(devices), &count);
    for (uint32_t i = 0; i < count && !g; i++)
        if (devices[i].is_gpu)
            wf_gpu_open(driver, &devices[i], 0, NULL, &g);
    return g;
}

static gpu *cuda, *opencl;
static double bandwidth;

static void compare(uint32_t size, uint32_t hop, uint32_t channels, size_t samples)
{
    static const contestant wavefall = {
        .prepare = prepare, .start = start, .finish = finish, .fetch = fetch, .release = release};
    const job j = make_job(size, hop, channels, samples);
    const double floor_bytes = 4.0 * channels * (j.pitch + j.frames * (size / 2.0 + 1));
    const double kernels = time_job(&cufft_kernels, &j), callbacks = time_job(&cufft_callbacks, &j);
    const double vkfft = time_job(&vkfft_alone, &j);
    ours.on = cuda;
    const double on_cuda = time_job(&wavefall, &j);
    ours.on = opencl;
    const double on_opencl = time_job(&wavefall, &j);

    printf("| %u | %u | %u | %u |", size, hop, channels, j.frames);
    const double times[] = {floor_bytes / bandwidth, kernels, callbacks, vkfft, on_cuda, on_opencl};
    for (size_t i = 0; i < COUNT(times); i++)
        cell(1e6 * times[i], on_cuda < 1e-4, "");
    cell(fmin(kernels, callbacks) / on_cuda, 2, "x");
    cell(on_opencl / on_cuda, 2, "x");
    cell(vkfft / on_opencl, 2, "x");
    cell(on_cuda / times[0], 1, "x");
    puts("");
}

/* Prints the share of a core that a thread uses while it waits for 40 ms or so of kernels. */
static void report_waiting(gpu *g)
{
    const job j = make_job(4096, 1024, 1, (size_t)1 << 28);
    ours.on = g;
    const bool is_prepared = prepare(&j);
    if (is_prepared) {
        for (size_t i = 0; i < 100; i++)
            start();
        const double wall = seconds_now(), busy = seconds_of_cpu();
        finish();
        printf("\nWaiting for %s uses %.1f%% of a core.\n", wf_backend_names[g->backend.device.backend],
               100 * (seconds_of_cpu() - busy) / (seconds_now() - wall));
    }
    release();
}

int main(void)
{
    cuda = open_first_gpu(&wf_cuda_driver);
    if (!cuda) {
        printf("\nSkipping the GPU comparison: %s\n", wf_last_error());
        return 0;
    }
    opencl = open_first_gpu(&wf_opencl_driver);
    bandwidth = device_bytes_per_second();
    printf("\n%s, copying at %.2f TB/s; microseconds a job\n\n"
           "| FFT | Hop | Channels | Frames | Floor | cuFFT, 3 kernels | cuFFT, callbacks | VkFFT alone | "
           "CUDA | OpenCL "
           "| cuFFT / CUDA | OpenCL / CUDA | VkFFT / OpenCL | CUDA / floor |\n"
           "|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|\n",
           cuda->backend.device.name, bandwidth / 1e12);
    const size_t samples = (size_t)1 << 28;
    for (uint32_t size = WF_MIN_FFT; size <= WF_MAX_FFT; size *= 2)
        compare(size, size / 4, 1, samples);
    const uint32_t hops[] = {2048, 256, 128, 1001, 127}, channels[] = {2, 8, 64};
    for (size_t i = 0; i < COUNT(hops); i++)
        compare(4096, hops[i], 1, samples);
    compare(1024, 441, 1, samples);
    for (size_t i = 0; i < COUNT(channels); i++)
        compare(4096, 1024, channels[i], samples);
    compare(4096, 1024, 1, 1);
    compare(65536, 16384, 1, 1);
    compare(4096, 1024, 1, 1 << 20);
    compare(4096, 1024, 1, 4 * samples);
    report_waiting(cuda);
    report_waiting(opencl);
    wf_gpu_close(cuda);
    wf_gpu_close(opencl);
    return verdict();
}
