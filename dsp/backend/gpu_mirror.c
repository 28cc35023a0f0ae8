/* A GPU keeps a copy of the audio, so that each sample is uploaded once. The frames here are sample
 * frames. */
#include "gpu.h"

gpu_mirror *wf_gpu_reserve_mirror(gpu *g, uint32_t channels, size_t least_frames, size_t wanted_frames)
{
    g->resident.buffer = &g->buffers[BUFFER_RESIDENT_AUDIO];
    g->transient.buffer = &g->buffers[BUFFER_TRANSIENT_AUDIO];
    gpu_mirror *m = wanted_frames ? &g->resident : &g->transient;
    const size_t frame_bytes = channels * sizeof(float), before = m->buffer->bytes;
    const size_t affordable =
        MIN(MIN(g->memory_limit / 4, g->device->largest_buffer) / frame_bytes, INT32_MAX);
    wf_gpu_reserve(g, m->buffer, MAX(least_frames, MIN(wanted_frames, affordable)) * frame_bytes);
    if (m->buffer->bytes != before)
        m->identity = 0;
    return m;
}

int64_t wf_gpu_mirror_capacity(const gpu_mirror *m, const wf_audio *audio)
{
    return (int64_t)MIN(m->buffer->bytes / sizeof(float) / audio->channels, INT32_MAX);
}

void wf_gpu_mirror(gpu *g, gpu_mirror *m, const wf_audio *audio, int64_t from, int64_t to, int64_t in_use)
{
    const int64_t capacity = wf_gpu_mirror_capacity(m, audio);
    const size_t frame_bytes = audio->channels * sizeof(float);
    if (from < m->first || from > m->end)
        m->first = m->end = from;
    if (to - capacity > in_use)
        wf_gpu_hold_uploads(g);
    while (m->end < to) {
        const int64_t there = m->end % capacity;
        int64_t run = MIN(to - m->end, capacity - there);
        const float *samples = wf_audio_run(audio, m->end, &run);
        wf_gpu_upload(g, m->buffer, (size_t)there * frame_bytes, samples, (size_t)run * frame_bytes);
        m->end += run;
    }
    m->first = MAX(m->first, m->end - capacity);
}
