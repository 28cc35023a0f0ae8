#include "input_feed.h"

int64_t input_feed_pull(input_feed *feed, int64_t most, audio_store *store, wf_meter *meters)
{
    const uint32_t channels = store->info.format.channels;
    input_totals *totals = &feed->totals;
    int64_t moved = 0;
    for (chunk c = input_take(feed->input, most); c.frames > 0; c = input_take(feed->input, most - moved)) {
        audio_store_append(store, c);
        if (c.samples) {
            totals->unusable_samples += wf_count_unusable(c.samples, (size_t)c.frames * channels);
            totals->captured_frames += c.frames;
            if (meters)
                wf_meter_add(meters, channels, c.samples, (size_t)c.frames);
        } else {
            totals->dropped_frames += c.frames;
        }
        input_release(feed->input, c);
        moved += c.frames;
    }
    totals->reconnects += input_take_reconnects(feed->input);
    return moved;
}
