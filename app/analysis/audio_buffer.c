#include "audio_buffer.h"

#include "engine.h"

bool audio_buffer_open(audio_buffer *store, uint32_t channels, int64_t capacity, error_text *error)
{
    *store = (audio_buffer){0};
    const wf_status status = wf_history_create(channels, capacity, &store->history);
    return !status || engine_failed(status, error);
}

void audio_buffer_restart(audio_buffer *store, int64_t frame)
{
    wf_history_restart(store->history, frame);
    gap_list_free(&store->gaps);
}

void audio_buffer_append(audio_buffer *store, chunk c)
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

void audio_buffer_close(audio_buffer *store)
{
    wf_history_destroy(store->history);
    gap_list_free(&store->gaps);
    *store = (audio_buffer){0};
}
