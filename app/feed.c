#include "feed.h"

static void append(wf_history *history, chunk c, uint32_t channels)
{
    static const float silence[1 << 14];
    const int64_t step = c.samples ? c.frames : (int64_t)COUNT(silence) / channels;
    for (; c.frames > 0; c.frames -= step)
        wf_history_append(history, c.samples ? c.samples : silence, MIN(c.frames, step));
}

int64_t feed_pull(feed *f, int64_t most)
{
    const uint32_t channels = input_format_of(f->input)->channels;
    int64_t moved = 0;
    for (chunk c; (c = input_take(f->input, most - moved)).frames > 0; moved += c.frames) {
        if (f->recorder)
            recorder_write(f->recorder, c);
        if (f->envelope)
            envelope_add(f->envelope, c, channels);
        if (f->history)
            append(f->history, c, channels);
        if (c.samples) {
            f->totals.unusable += wf_count_unusable(c.samples, (size_t)c.frames * channels);
            f->totals.captured += c.frames;
            if (f->meters)
                wf_meter_add(f->meters, channels, c.samples, (size_t)c.frames);
        } else {
            f->totals.dropped += c.frames;
        }
        input_release(f->input, c);
    }
    f->totals.reconnects += input_take_reconnects(f->input);
    return moved;
}
