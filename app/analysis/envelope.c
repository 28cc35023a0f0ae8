#include "envelope.h"

#include <wavefall/meter.h>

#include "common.h"

void envelope_begin(envelope *e, int64_t first, int64_t frames, bool forgets)
{
    e->slot_frames = MAX(CEIL_DIV(first + frames, ENVELOPE_SLOTS - 1), 16);
    e->end = first;
    e->forgets = forgets;
}

static void coarsen(envelope *e)
{
    for (size_t i = 0; i < ENVELOPE_SLOTS / 2; i++)
        e->peaks[i] = MAX(e->peaks[2 * i], e->peaks[2 * i + 1]);
    e->slot_frames *= 2;
}

void envelope_add(envelope *e, chunk c, uint32_t channels)
{
    for (int64_t done = 0, run; done < c.frames; done += run, e->end += run) {
        if (!e->forgets && e->end / e->slot_frames == ENVELOPE_SLOTS)
            coarsen(e);
        const int64_t filled = e->end % e->slot_frames;
        run = MIN(c.frames - done, e->slot_frames - filled);
        const float peak = c.samples ? wf_peak(c.samples + done * channels, (size_t)run * channels) : 0;
        float *slot = &e->peaks[e->end / e->slot_frames % ENVELOPE_SLOTS];
        *slot = filled ? MAX(*slot, peak) : peak;
    }
}

float envelope_peak(const envelope *e, int64_t from, int64_t to)
{
    float peak = 0;
    const int64_t end = CEIL_DIV(MIN(to, e->end), e->slot_frames);
    for (int64_t slot = MAX(from, 0) / e->slot_frames, run; slot < end; slot += run) {
        run = MIN(end - slot, ENVELOPE_SLOTS - slot % ENVELOPE_SLOTS);
        const float more = wf_peak(&e->peaks[slot % ENVELOPE_SLOTS], (size_t)run);
        peak = MAX(peak, more);
    }
    return peak;
}
