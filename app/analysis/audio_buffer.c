#include "audio_buffer.h"

#include "engine.h"

bool audio_buffer_open(audio_buffer *buffer, uint32_t channels, int64_t capacity, error_text *error)
{
    *buffer = (audio_buffer){0};
    const wf_status status = wf_history_create(channels, capacity, &buffer->history);
    if (status)
        return engine_failed(status, error);
    return true;
}

bool audio_buffer_resize(audio_buffer *buffer, int64_t capacity, error_text *error)
{
    const wf_audio audio = wf_history_audio(buffer->history);
    audio_buffer resized;
    if (!audio_buffer_open(&resized, audio.channels, capacity, error))
        return false;
    wf_history_restart(resized.history, audio.first);
    for (int64_t frame = audio.first, run; frame < audio.end; frame += run) {
        run = audio.end - frame;
        const float *samples = wf_audio_run(&audio, frame, &run);
        wf_history_append(resized.history, samples, run);
    }
    wf_history_destroy(buffer->history);
    buffer->history = resized.history;
    return true;
}

void audio_buffer_restart(audio_buffer *buffer, int64_t frame)
{
    wf_history_restart(buffer->history, frame);
    gap_list_free(&buffer->gaps);
}

void audio_buffer_append(audio_buffer *buffer, chunk c)
{
    static const float silence[1 << 14];
    if (c.samples) {
        wf_history_append(buffer->history, c.samples, c.frames);
        return;
    }
    const wf_audio audio = wf_history_audio(buffer->history);
    gap_list_forget(&buffer->gaps, audio.first);
    gap_list_add(&buffer->gaps, (frame_span){audio.end, audio.end + c.frames});
    const int64_t step = (int64_t)COUNT(silence) / audio.channels;
    for (int64_t left = c.frames; left > 0; left -= step)
        wf_history_append(buffer->history, silence, MIN(left, step));
}

void audio_buffer_close(audio_buffer *buffer)
{
    wf_history_destroy(buffer->history);
    gap_list_free(&buffer->gaps);
    *buffer = (audio_buffer){0};
}
