/* The copy of the audio that a GPU keeps, so that each sample goes up once. */
#include "gpu.h"

void wf_gpu_reserve_mirror(gpu *g, uint32_t channels, size_t least_frames, size_t wanted_frames)
{
    const size_t frame_bytes = channels * sizeof(float), before = g->buffers[BUFFER_MIRROR].bytes;
    const size_t affordable =
        MIN(MIN(g->memory_limit / 4, g->device->largest_buffer) / frame_bytes, INT32_MAX);
    wf_gpu_reserve(g, &g->buffers[BUFFER_MIRROR],
                   MAX(least_frames, MIN(wanted_frames, affordable)) * frame_bytes);
    if (g->buffers[BUFFER_MIRROR].bytes != before)
        g->mirrored.identity = 0;
}

int64_t wf_gpu_mirror_capacity(const gpu *g, const wf_audio *audio)
{
    return (int64_t)MIN(g->buffers[BUFFER_MIRROR].bytes / sizeof(float) / audio->channels, INT32_MAX);
}

void wf_gpu_mirror(gpu *g, const wf_audio *audio, int64_t from, int64_t to, int64_t in_use)
{
    const int64_t capacity = wf_gpu_mirror_capacity(g, audio);
    const size_t frame_bytes = audio->channels * sizeof(float);
    if (from < g->mirrored.first || from > g->mirrored.end)
        g->mirrored.first = g->mirrored.end = from;
    if (to - capacity > in_use)
        wf_gpu_spare_last_batch(g);
    while (g->mirrored.end < to) {
        const int64_t here = g->mirrored.end % audio->capacity, there = g->mirrored.end % capacity;
        const int64_t run = MIN(to - g->mirrored.end, MIN(audio->capacity - here, capacity - there));
        wf_gpu_upload(g, &g->buffers[BUFFER_MIRROR], (size_t)there * frame_bytes,
                      audio->samples + here * audio->channels, (size_t)run * frame_bytes);
        g->mirrored.end += run;
    }
    g->mirrored.first = MAX(g->mirrored.first, g->mirrored.end - capacity);
}
