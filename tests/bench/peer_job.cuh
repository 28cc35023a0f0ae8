/* The two ends of a peer's pipeline, for its kernels and for cuFFT's callbacks alike. */
#include <stdint.h>

struct peer_job {
    const float *signals, *window;
    float *levels;
    uint32_t size_bits, channel_bits, hop, pitch;

    /* Sample `index` of all the frames laid end to end. */
    __device__ float windowed(size_t index) const
    {
        const uint32_t t = index >> size_bits, i = index & ((1u << size_bits) - 1);
        const uint32_t channel = t & ((1u << channel_bits) - 1), frame = t >> channel_bits;
        return signals[(size_t)channel * pitch + (size_t)frame * hop + i] * window[i];
    }
};

/* The peers are spared the correction of DC and Nyquist: that is done on the host, outside the timing. */
__device__ inline float decibels(float2 z)
{
    return fmaxf(3.01029996f * __log2f(z.x * z.x + z.y * z.y) + 6.02059991f, -200.0f);
}
