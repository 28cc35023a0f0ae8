/* cuFFT between two kernels, cuFFT with link-time callbacks, and VkFFT's transform without window or
 * decibels. */
#include <cufftXt.h>
#include <vkFFT.h>

#include "peer_job.cuh"

extern "C" {
#include "bench.h"
extern const unsigned char peer_callbacks[];
extern const size_t peer_callbacks_size;
}

static job host;
static peer_job device, *device_copy;
static float *frames;
static float2 *spectra;
static size_t count, bins;
static cufftHandle plan;
static VkFFTApplication vkfft;

/* Four samples a thread. */
static __global__ void window_kernel(peer_job j, float4 *out, size_t quads)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < quads)
        out[i] = make_float4(j.windowed(4 * i), j.windowed(4 * i + 1), j.windowed(4 * i + 2),
                             j.windowed(4 * i + 3));
}

/* Four bins a thread. */
static __global__ void decibel_kernel(const float4 *in, float4 *out, size_t quads)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < quads) {
        const float4 a = in[2 * i], b = in[2 * i + 1];
        out[i] = make_float4(decibels({a.x, a.y}), decibels({a.z, a.w}), decibels({b.x, b.y}),
                             decibels({b.z, b.w}));
    }
}

static void apply_window()
{
    const size_t quads = count * host.size / 4;
    window_kernel<<<(quads + 255) / 256, 256>>>(device, (float4 *)frames, quads);
}

static void take_decibels()
{
    const size_t quads = (count * bins + 3) / 4;
    decibel_kernel<<<(quads + 255) / 256, 256>>>((const float4 *)spectra, (float4 *)device.levels, quads);
}

template <class T> static T *on_device(size_t length, const T *from = nullptr)
{
    T *memory = nullptr;
    cudaMalloc(&memory, (length + 3) * sizeof(T));
    if (from)
        cudaMemcpy(memory, from, length * sizeof(T), cudaMemcpyHostToDevice);
    return memory;
}

static bool begin(const job *j)
{
    host = *j;
    count = (size_t)j->frames * j->channels;
    bins = j->size / 2 + 1;
    frames = on_device<float>(count * j->size);
    spectra = on_device<float2>(count * bins);
    device = {on_device((size_t)j->pitch * j->channels, j->signals),
              on_device(j->size, j->window),
              on_device<float>(count * bins),
              (uint32_t)__builtin_ctz(j->size),
              (uint32_t)__builtin_ctz(j->channels),
              j->hop,
              j->pitch};
    device_copy = on_device(1, &device);
    return !cufftCreate(&plan) && !cudaGetLastError();
}

static void finish()
{
    cudaDeviceSynchronize();
}

static void fetch(size_t spectrum, float *levels_db)
{
    cudaMemcpy(levels_db, device.levels + spectrum * bins, bins * sizeof(float), cudaMemcpyDeviceToHost);
    levels_db[0] -= 6.0206f;
    levels_db[bins - 1] -= 6.0206f;
}

static void release()
{
    cufftDestroy(plan);
    const void *buffers[] = {frames, spectra, device.signals, device.window, device.levels, device_copy};
    for (const void *buffer : buffers)
        cudaFree(const_cast<void *>(buffer));
}

static bool make_plan()
{
    size_t work;
    return !cufftMakePlan1d(plan, host.size, CUFFT_R2C, count, &work);
}

static bool attach(const char *name, cufftXtCallbackType type)
{
    return !cufftXtSetJITCallback(plan, name, peer_callbacks, peer_callbacks_size, type,
                                  (void **)&device_copy);
}

const contestant cufft_kernels = {
    [](const job *j) { return begin(j) && make_plan(); },
    [] { apply_window(), cufftExecR2C(plan, frames, spectra), take_decibels(); },
    finish,
    fetch,
    release,
};

const contestant cufft_callbacks = {
    [](const job *j) {
        return begin(j) && attach("load_windowed", CUFFT_CB_LD_REAL) &&
               attach("store_decibels", CUFFT_CB_ST_COMPLEX) && make_plan();
    },
    [] { cufftExecR2C(plan, frames, spectra); },
    finish,
    fetch,
    release,
};

/* VkFFT works in place, on frames padded to the length of their spectra. */
static void load_vkfft()
{
    const size_t row = host.size * sizeof(float);
    apply_window();
    cudaMemcpy2D(spectra, bins * sizeof(float2), frames, row, row, count, cudaMemcpyDeviceToDevice);
}

static bool prepare_vkfft(const job *j)
{
    static CUdevice first_device;
    static uint64_t bytes;
    vkfft = {};
    if (!begin(j))
        return false;
    load_vkfft();
    bytes = count * bins * sizeof(float2);
    VkFFTConfiguration configuration = {};
    configuration.FFTdim = 1;
    configuration.size[0] = j->size;
    configuration.numberBatches = count;
    configuration.performR2C = 1;
    configuration.makeForwardPlanOnly = 1;
    configuration.device = &first_device;
    configuration.buffer = (void **)&spectra;
    configuration.bufferSize = &bytes;
    return !initializeVkFFT(&vkfft, configuration);
}

static void run_vkfft()
{
    VkFFTLaunchParams parameters = {};
    VkFFTAppend(&vkfft, -1, &parameters);
}

const contestant vkfft_alone = {
    prepare_vkfft,
    run_vkfft,
    finish,
    [](size_t spectrum, float *levels_db) {
        load_vkfft(), run_vkfft(), take_decibels(), fetch(spectrum, levels_db);
    },
    [] { deleteVkFFT(&vkfft), release(); },
};

double device_bytes_per_second()
{
    static const size_t half = (size_t)2 << 30;
    char *memory = on_device<char>(2 * half);
    const double seconds = time_calls(
        [](void *from) { cudaMemcpy((char *)from + half, from, half, cudaMemcpyDeviceToDevice), finish(); },
        memory);
    cudaFree(memory);
    return 2 * half / seconds;
}
