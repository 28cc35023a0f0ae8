/* This test proves that a device computes. Some drivers list a device and open it, and then cannot build a
 * kernel, cannot launch it, or return wrong numbers. */
#include <assert.h>
#include <stdlib.h>

#include "gpu.h"

enum { TONE_BIN = 3 };

/* Transforms a tone, and leaves the power of each bin in `values`, which has room for `size` samples. */
static void transform_tone(gpu *g, uint32_t size, float *values)
{
    const size_t frame_bytes = size * sizeof *values, spectrum_bytes = (size / 2 + 1) * sizeof *values;
    gpu_buffer signal = {0}, window = {0}, spectrum = {0};
    gpu_transform transform;
    wf_gpu_plan_transform(g, &transform, size / 2, "transform_frames");
    if (transform.count > 1)
        wf_gpu_reserve(g, &g->buffers[BUFFER_BETWEEN], frame_bytes);
    wf_gpu_reserve(g, &spectrum, spectrum_bytes);

    for (uint32_t i = 0; i < size; i++)
        values[i] = (float)cos(2 * M_PI * TONE_BIN * i / size);
    wf_gpu_store(g, &signal, values, frame_bytes);
    for (uint32_t i = 0; i < size; i++)
        values[i] = 1.0f / (float)size; /* Under this window a full-scale tone has a power of one. */
    wf_gpu_store(g, &window, values, frame_bytes);

    if (!g->device->status) {
        const frame_batch frame = {
            .signals = &signal, .window = &window, .spectra = &spectrum, .signal_count = 1, .count = 1};
        wf_gpu_transform_frames(g, &transform, frame);
        g->driver->signal(g->device, QUEUE_COMPUTE, FENCE_COMPUTED);
        g->driver->follow(g->device, QUEUE_DOWN, FENCE_COMPUTED);
        g->driver->download(g->device, values, &spectrum, 0, spectrum_bytes);
        g->driver->signal(g->device, QUEUE_DOWN, FENCE_DOWN);
        g->driver->wait(g->device, FENCE_DOWN);
    }
    wf_gpu_release(g, &signal);
    wf_gpu_release(g, &window);
    wf_gpu_release(g, &spectrum);
}

static bool holds_only_the_tone(const float *powers, uint32_t bins)
{
    for (uint32_t bin = 0; bin < bins; bin++) {
        const float expected = bin == TONE_BIN ? 1.0f : 0.0f;
        if (!(fabsf(powers[bin] - expected) < 1e-4f))
            return false;
    }
    return true;
}

wf_status wf_gpu_self_test(gpu *g, uint32_t size)
{
    assert(is_power_of_two(size, 16, WF_MAX_FFT));
    float *values = calloc(size, sizeof *values);
    if (!values)
        return OUT_OF_MEMORY();
    transform_tone(g, size, values);
    wf_status status = wf_gpu_end_planning(g, size);
    if (!status && !holds_only_the_tone(values, size / 2 + 1))
        status = FAIL(WF_DEVICE_FAILED, "a test transform gave wrong numbers");
    free(values);
    return status;
}
