/* These functions transform up to 64 points in one thread's registers. Every size and index here is a
 * constant once the loops are unrolled, so no array leaves the registers and no branch survives. */
#ifndef WF_KERNELS_BUTTERFLY_H
#define WF_KERNELS_BUTTERFLY_H

#ifndef __OPENCL_VERSION__
#include "dialect.h"
#endif

/* This is cos(2 pi i / 64) over a quarter turn. */
CONSTANT float cosines[17] = {1.0f,         0.995184727f, 0.980785280f, 0.956940336f, 0.923879533f,
                              0.881921264f, 0.831469612f, 0.773010453f, 0.707106781f, 0.634393284f,
                              0.555570233f, 0.471396737f, 0.382683432f, 0.290284677f, 0.195090322f,
                              0.098017140f, 0.0f};

/* Returns exp(-i pi step / span), for a step within the first quarter turn. */
INLINE float2 root(uint32_t step, uint32_t span)
{
    const uint32_t i = step * 32 / span;
    return COMPLEX(cosines[i], -cosines[16 - i]);
}

INLINE float2 product(float2 a, float2 b)
{
    return COMPLEX(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

/* Returns w times root(step, span). */
INLINE float2 rotated(float2 w, uint32_t step, uint32_t span)
{
    return step == 0 ? w : product(w, root(step, span));
}

/* Sets a and b to a + w b and a - w b. That takes six fused operations, because the difference is twice a
 * less the sum. */
INLINE void butterfly(float2 *a, float2 *b, float2 w)
{
    const float2 sum = COMPLEX(FMA(w.x, b->x, FMA(-w.y, b->y, a->x)), FMA(w.x, b->y, FMA(w.y, b->x, a->y)));
    *b = COMPLEX(FMA(2.0f, a->x, -sum.x), FMA(2.0f, a->y, -sum.y));
    *a = sum;
}

/* Does the same for w = 1. */
INLINE void plain_butterfly(float2 *a, float2 *b)
{
    const float2 sum = COMPLEX(a->x + b->x, a->y + b->y);
    *b = COMPLEX(a->x - b->x, a->y - b->y);
    *a = sum;
}

/* Returns which of `radix` inputs belongs in register i. */
INLINE uint32_t bit_reversed(uint32_t i, uint32_t radix)
{
    return ((i & 1) << 5 | (i & 2) << 3 | (i & 4) << 1 | (i & 8) >> 1 | (i & 16) >> 3 | (i & 32) >> 5) *
           radix / 64;
}

/* Joins bin `bin` of `radix` transforms, each `done` points long and given in bit-reversed order, into bins
 * bin, bin + done, bin + 2 done, ... of one that is `radix` times longer.
 *
 * twiddles[s + k] is exp(-i pi k / s) for every power of two s. The twiddles between passes are folded into
 * the radix-2 stages, which costs three operations a point and one table entry for each stage. */
INLINE void join(float2 *v, uint32_t radix, uint32_t done, uint32_t bin, GLOBAL const float2 *twiddles)
{
    UNROLL
    for (uint32_t stage = 0; stage < 6; stage++) {
        const uint32_t span = 1u << stage;
        if (span >= radix)
            continue;
        float2 base = COMPLEX(1.0f, 0.0f);
        if (done > 1)
            base = (twiddles + bin)[span * done];
        UNROLL
        for (uint32_t pair = 0; pair < radix / 2; pair++) {
            float2 *a = v + pair / span * 2 * span + pair % span;
            float2 *b = a + span;
            uint32_t step = pair % span;
            if (2 * step >= span) { /* A quarter turn needs no multiplication. */
                *b = COMPLEX(b->y, -b->x);
                step -= span / 2;
            }
            if (done == 1 && step == 0)
                plain_butterfly(a, b);
            else if (done == 1)
                butterfly(a, b, root(step, span));
            else
                butterfly(a, b, rotated(base, step, span));
        }
    }
}

#endif
