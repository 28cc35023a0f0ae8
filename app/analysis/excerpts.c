#include "excerpts.h"

#include <math.h>

#include "common.h"

/* A fade takes this share of an excerpt, up to the longest. */
enum { FADE_PARTS = 16, LONGEST_FADE = 4096 };

/* An odd step does not fall in with the period of a test tone. */
enum { LOUDNESS_STEP = 7 };

static wf_mix loudest_channel(const wf_audio *audio, frame_span span)
{
    wf_mix loudest = {.kind = WF_MIX_CHANNEL};
    double most = 0;
    for (uint32_t channel = 0; channel < audio->channels && audio->channels > 1; channel++) {
        const wf_mix mix = {.kind = WF_MIX_CHANNEL, .channel = channel};
        double energy = 0;
        for (int64_t frame = span.from; frame < span.to;
             frame += (int64_t)LOUDNESS_STEP * audio->channels + 1) {
            const double sample = (double)wf_mix_sample_at(mix, audio, frame);
            energy += sample * sample;
        }
        if (energy > most) {
            most = energy;
            loudest = mix;
        }
    }
    return loudest;
}

void excerpts_add(excerpts *joined, const wf_audio *audio, wf_mix mix, frame_span span)
{
    span = (frame_span){MAX(span.from, audio->first), MIN(span.to, audio->end)};
    const int64_t count = span.to - span.from, fade = MIN(count / FADE_PARTS, LONGEST_FADE);
    if (count <= 0)
        return;
    if (wf_mix_keeps_channels(mix))
        mix = loudest_channel(audio, span);

    float *samples = joined->samples + joined->count;
    double sum = 0;
    for (int64_t done = 0, run; done < count; done += run) {
        run = count - done;
        const float *frames = wf_audio_run(audio, span.from + done, &run);
        for (int64_t i = 0; i < run; i++) {
            samples[done + i] = wf_mix_sample(mix, frames + i * audio->channels, audio->channels);
            sum += (double)samples[done + i];
        }
    }
    const float offset = (float)(sum / (double)count);
    for (int64_t i = 0; i < count; i++)
        samples[i] -= offset;
    for (int64_t i = 0; i < fade; i++) {
        const float share = (float)i / (float)fade, gain = share * share * (3 - 2 * share);
        samples[i] *= gain;
        samples[count - 1 - i] *= gain;
    }
    joined->count += count;
}
