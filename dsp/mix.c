/* These functions mix channels outside a plan. */
#include <wavefall/stft.h>

#include "backend/backend.h"

const char *const wf_mix_names[WF_MIX_CHANNEL] = {"all", "max", "mid", "side"};

uint32_t wf_mix_lanes(wf_mix mix, uint32_t channels)
{
    if (mix.kind > WF_MIX_CHANNEL || !is_valid_channel_count(channels))
        return 0;
    return mix.kind == WF_MIX_ALL ? channels : 1;
}

uint32_t wf_mix_fewest_channels(wf_mix mix)
{
    switch (mix.kind) {
    case WF_MIX_ALL:
    case WF_MIX_MAX:
        return 1;
    case WF_MIX_MID:
    case WF_MIX_SIDE:
        return 2;
    case WF_MIX_CHANNEL:
        return MIN(mix.channel, WF_MAX_CHANNELS) + 1;
    default:
        return 0;
    }
}

bool wf_mix_keeps_channels(wf_mix mix)
{
    return mix.kind == WF_MIX_ALL || mix.kind == WF_MIX_MAX;
}

float wf_mix_sample(wf_mix mix, const float *frame, uint32_t channels)
{
    if (!frame || channels == 0)
        return 0;
    if (mix.kind == WF_MIX_CHANNEL && mix.channel < channels)
        return usable(frame[mix.channel]);
    if (mix_sign(mix.kind) != 0 && channels > 1)
        return mid_or_side(frame[0], frame[1], mix_sign(mix.kind));
    return usable(frame[0]);
}

float wf_mix_sample_at(wf_mix mix, const wf_audio *audio, int64_t frame)
{
    if (!audio || !audio->samples || audio->capacity < 1 || audio->first < 0)
        return 0;
    if (frame < audio->first || frame >= audio->end)
        return 0;
    return wf_mix_sample(mix, audio->samples + frame % audio->capacity * audio->channels, audio->channels);
}
