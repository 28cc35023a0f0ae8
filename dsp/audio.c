#include <wavefall/audio.h>

#include "arguments.h"
#include "levels.h"

wf_audio wf_audio_of(const float *samples, int64_t frames, uint32_t channels)
{
    if (frames < 0 || (!samples && frames > 0) || !is_valid_channel_count(channels))
        return (wf_audio){.capacity = 1};
    return (wf_audio){.samples = samples, .channels = channels, .end = frames, .capacity = MAX(frames, 1)};
}

VECTORISED static size_t count_unusable(const float *samples, size_t count)
{
    size_t unusable = 0;
    for (size_t i = 0; i < count; i++)
        unusable += !is_usable(samples[i]);
    return unusable;
}

size_t wf_count_unusable(const float *samples, size_t count)
{
    if (!samples)
        return 0;
    return count_unusable(samples, count);
}
