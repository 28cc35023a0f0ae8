#include "audio_store.h"

#include "engine.h"

bool audio_store_open(audio_store *store, uint32_t channels, int64_t capacity, problem *error)
{
    *store = (audio_store){0};
    const wf_status status = wf_history_create(channels, capacity, &store->history);
    return !status || engine_failed(status, error);
}

void audio_store_restart(audio_store *store, int64_t frame)
{
    wf_history_restart(store->history, frame);
    gap_list_free(&store->gaps);
}

void audio_store_append(audio_store *store, chunk c)
{
    static const float silence[1 << 14];
    if (c.samples) {
        wf_history_append(store->history, c.samples, c.frames);
        return;
    }
    const wf_audio audio = wf_history_audio(store->history);
    gap_list_forget(&store->gaps, audio.first);
    gap_list_add(&store->gaps, (frame_span){audio.end, audio.end + c.frames});
    const int64_t step = (int64_t)COUNT(silence) / audio.channels;
    for (int64_t left = c.frames; left > 0; left -= step)
        wf_history_append(store->history, silence, MIN(left, step));
}

void audio_store_close(audio_store *store)
{
    wf_history_destroy(store->history);
    gap_list_free(&store->gaps);
    *store = (audio_store){0};
}
