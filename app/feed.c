#include "feed.h"

static void append_silence(wf_history *history, int64_t frames, uint32_t channels)
{
    static const float silence[1 << 14];
    for (const int64_t step = (int64_t)COUNT(silence) / channels; frames > 0; frames -= step)
        wf_history_append(history, silence, MIN(frames, step));
}

int64_t feed_pull(feed *f, int64_t most)
{
    const uint32_t channels = input_format_of(f->input)->channels;
    int64_t moved = 0;
    for (chunk c; (c = input_take(f->input, most - moved)).frames > 0; moved += c.frames) {
        if (f->recorder)
            recorder_write(f->recorder, c);
        if (c.samples) {
            wf_history_append(f->history, c.samples, c.frames);
            f->totals.unusable += wf_count_unusable(c.samples, (size_t)c.frames * channels);
            f->totals.captured += c.frames;
            if (f->meters)
                wf_meter_add(f->meters, channels, c.samples, (size_t)c.frames);
        } else {
            append_silence(f->history, c.frames, channels);
            f->totals.dropped += c.frames;
        }
        input_release(f->input, c);
    }
    return moved;
}
