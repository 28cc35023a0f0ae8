#include "closeup.h"

#include <math.h>

static wf_mix loudest_channel(const wf_audio *audio, int64_t from, int64_t to)
{
    wf_mix loudest = {WF_MIX_CHANNEL, 0};
    float peak = 0;
    for (wf_mix mix = loudest; mix.channel < audio->channels; mix.channel++) {
        for (int64_t frame = from; frame < to; frame++) {
            const float size = fabsf(wf_mix_sample_at(mix, audio, frame));
            loudest = size > peak ? mix : loudest;
            peak = fmaxf(peak, size);
        }
    }
    return loudest;
}

bool trace_closeup(reader *r, const view *v, bool wanted, waveform *wave, double deadline)
{
    const int64_t from = wf_grid_first_sample(&v->grid, 2 * WAVE_MARGIN, v->right - v->width);
    const int64_t to = wf_grid_end_sample(&v->grid, 2 * WAVE_MARGIN, v->right - 1);
    wave->count = 0;
    if (!wanted || v->follows || to - from > WAVE_SAMPLES)
        return true;
    const wf_audio audio = reader_fetch(r, from, to, deadline);
    if (audio.end < to && !r->ended && !r->tape->store.history)
        return *r->error.text;
    const wf_mix mix = wf_mix_keeps_channels(v->spec.mix) ? loudest_channel(&audio, from, to) : v->spec.mix;
    wave->rate = v->spec.rate;
    wave->first = from;
    for (int64_t frame = from; frame < to; frame++)
        wave->samples[wave->count++] = wf_mix_sample_at(mix, &audio, frame);
    return true;
}
