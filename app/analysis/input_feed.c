#include "input_feed.h"

int64_t input_feed_pull(input_feed *f, int64_t most)
{
    const uint32_t channels = input_format_of(f->input)->channels;
    int64_t moved = 0;
    for (chunk c; (c = input_take(f->input, most - moved)).frames > 0; moved += c.frames) {
        if (f->envelope)
            envelope_add(f->envelope, c, channels);
        if (f->store)
            audio_buffer_append(f->store, c);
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
