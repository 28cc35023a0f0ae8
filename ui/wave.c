#include "wave.h"

#include <math.h>

#include "common.h"

/* Interpolates with a tapered sinc. */
static float wave_at(const float *samples, int64_t count, double position)
{
    const int64_t reach = WAVE_MARGIN / 2, below = (int64_t)floor(position);
    const float fraction = (float)(position - (double)below) + 1e-6f,
                sine = sinf((float)M_PI * fraction) / (float)M_PI;
    float sum = 0;
    for (int64_t i = MAX(below - reach + 1, 0); i <= below + reach && i < count; i++) {
        const float distance = (float)(below - i) + fraction,
                    taper = 1 - distance * distance / (float)(reach * reach);
        sum += samples[i] * ((below - i) % 2 ? -sine : sine) / distance * taper * taper;
    }
    return sum;
}

void draw_wave(const painter *p, box b, const float *samples, int64_t count, double start, double span,
               float full, colour ink)
{
    const float middle = (float)b.y + (float)b.h / 2, gain = (float)b.h / 2 / full;
    const double step = span / b.w;
    const canvas c = painter_within(p, b).canvas;
    float enters = wave_at(samples, count, start);
    for (int32_t x = 0; x < b.w; x++) {
        const float leaves = wave_at(samples, count, start + (x + 1) * step);
        float low = fminf(enters, leaves), high = fmaxf(enters, leaves);
        for (int64_t i = MAX((int64_t)ceil(start + x * step), 0);
             (double)i < start + (x + 1) * step && i < count; i++) {
            low = fminf(low, samples[i]);
            high = fmaxf(high, samples[i]);
        }
        stroke_column(&c, b.x + x, middle - gain * low, middle - gain * high, 1.4f * p->scale, ink, 255);
        enters = leaves;
    }
}
