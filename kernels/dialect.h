/* These macros cover what CUDA, OpenCL C and the host's C11 spell differently. Everything else in kernels/ is
 * written in the subset that they share. */
#ifndef WF_KERNELS_DIALECT_H
#define WF_KERNELS_DIALECT_H

#if defined(__OPENCL_VERSION__)

typedef uint uint32_t;
typedef int int32_t;
typedef ulong uint64_t;

#define KERNEL(threads) __kernel __attribute__((reqd_work_group_size(threads, 1, 1))) void
#define INLINE static inline __attribute__((always_inline))
#define GLOBAL __global
#define LOCAL __local
#define CONSTANT __constant
#define RESTRICT restrict /* Only kernels use it, since oclgrind fails on it when inlined. */
#define LOCAL_ARRAY(name, count) __local float2 name[count]
#define THREAD ((uint32_t)get_local_id(0))
#define GROUP ((uint32_t)get_group_id(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define UNROLL _Pragma("unroll")
#define COMPLEX(re, im) ((float2)(re, im))
#define ABS(x) fabs(x)
#define LARGER(a, b) fmax(a, b)
#define EXP2(x) exp2(x)
#define ADD_COUNT(count, n) atomic_add(count, n)
#ifdef cl_nv_pragma_unroll
#define FMA(a, b, c) fma(a, b, c)

/* NVIDIA's native_log2 spends three more instructions on denormal numbers, which are far below our floor. */
INLINE float LOG2(float x)
{
    asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(x));
    return x;
}

INLINE void ADD_ATOMICALLY(GLOBAL float *sum, float x)
{
    asm volatile("red.global.add.f32 [%0], %1;" : : "l"(sum), "f"(x) : "memory");
}
#else
/* Where the hardware has no fused instruction, fma() is emulated and slow. Nothing here needs its rounding.
 */
#define FMA(a, b, c) mad(a, b, c)
#define LOG2(x) native_log2(x)

/* OpenCL 1.2 has atomics only for integers. */
INLINE void ADD_ATOMICALLY(GLOBAL float *sum, float x)
{
    for (uint32_t seen = 0, guess = 1; seen != guess;) {
        guess = seen;
        seen = atomic_cmpxchg((volatile GLOBAL uint32_t *)sum, guess, as_uint(as_float(guess) + x));
    }
}
#endif

#elif defined(__CUDACC__)

#include <stdint.h>

#define KERNEL(threads) extern "C" __global__ void __launch_bounds__(threads)
#define INLINE __device__ __forceinline__
#define GLOBAL
#define LOCAL
#define CONSTANT static __device__ const
#define RESTRICT __restrict__
/* The launch sets the size, because a static array cannot exceed 48 KB. */
#define LOCAL_ARRAY(name, count) extern __shared__ float2 name[]
#define THREAD threadIdx.x
#define GROUP blockIdx.x
#define BARRIER() __syncthreads()
#define UNROLL _Pragma("unroll")
#define COMPLEX(re, im) make_float2(re, im)
#define FMA(a, b, c) fmaf(a, b, c)
#define ABS(x) fabsf(x)
#define LARGER(a, b) fmaxf(a, b)
#define LOG2(x) __log2f(x)
#define EXP2(x) exp2f(x)
#define ADD_ATOMICALLY(sum, x) atomicAdd(sum, x)
#define ADD_COUNT(count, n) atomicAdd(count, n)

#else

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    float x, y;
} float2;

#define INLINE static inline __attribute__((always_inline))
#define GLOBAL
#define CONSTANT static const
#define UNROLL
#define COMPLEX(re, im) ((float2){re, im})
#define FMA(a, b, c) ((a) * (b) + (c))
#define ABS(x) fabsf(x)
#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define LOG2(x) branchless_log2(x)
#define ADD_COUNT(count, n) (*(count) += (n)) /* No two threads of the CPU have the same count. */
#define EXP2(x) exp2f(x)

/* Returns log2 to within 1e-6, in a form that compilers vectorise. Zero gives -127. */
INLINE float branchless_log2(float x)
{
    const int32_t sqrt_half = 0x3f3504f3;
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    const int32_t exponent = (bits - sqrt_half) >> 23;
    bits -= exponent * (1 << 23);
    float mantissa; /* This is within a factor of sqrt(2) of one. */
    memcpy(&mantissa, &bits, sizeof mantissa);

    /* The series is ln m = 2 atanh s = 2 (s + s^3/3 + s^5/5 + ...). */
    const float s = (mantissa - 1.0f) / (mantissa + 1.0f);
    const float z = s * s;
    return (float)exponent + s * (2.88539008f + z * (0.96179669f + z * (0.57707802f + z * 0.41219858f)));
}

#endif
#endif
