/* Repeatable data for tests and benchmarks. */
#ifndef WF_TESTS_SEEDED_H
#define WF_TESTS_SEEDED_H

#include <stdint.h>
#include <stdlib.h>

/* Zeroed. A test has no use for a failed allocation. */
static inline void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

/* Below `bound`, from a 64-bit linear congruential generator. */
static inline uint32_t random_below(uint64_t *seed, uint32_t bound)
{
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(((*seed >> 32) * bound) >> 32);
}

/* Uniform from -1 to 1. */
static inline float *noise(uint64_t seed, size_t count)
{
    float *samples = (float *)allocate(count, sizeof *samples);
    for (size_t i = 0; i < count; i++)
        samples[i] = (float)random_below(&seed, 1 << 24) / (1 << 23) - 1.0f;
    return samples;
}

#endif
