#include "edge_sound.h"

#include <assert.h>
#include <math.h>

#include "common.h"

enum { MOST_PARTS = 4, MOST_EDGE_FRAMES = 1 << 20 };

#define EDGE_S 1.0
#define SHORTEST_PART_S 0.05 /* A part holds at least one cycle of 20 Hz. */

/* A sound is sustained if every part has the first of these shares of the power at the edge, and it is an
 * event if one has less than the second. Low noise wavers too much for higher shares. */
#define SUSTAINED_SHARE 0.25
#define EVENT_SHARE 0.125

#define EVEN_SHARE 0.2 /* Every part of an even sound reaches this share of its peak. */

int64_t wf_edge_frames(double rate)
{
    return MIN((int64_t)ceil(EDGE_S * rate), MOST_EDGE_FRAMES);
}

float wf_edge_sample(const wf_audio *audio, uint32_t channel, audio_edge edge, int64_t distance)
{
    assert(distance >= 0 && distance < audio->end - audio->first);
    const int64_t frame = edge == EDGE_START ? audio->first + distance : audio->end - 1 - distance;
    return audio->samples[frame % audio->capacity * audio->channels + channel];
}

typedef struct {
    double mean, variance, peak;
} part_levels;

static part_levels measure_part(const wf_audio *audio, uint32_t channel, int64_t from, int64_t to)
{
    double sum = 0, squares = 0, peak = 0;
    for (int64_t frame = from, run; frame < to; frame += run) {
        run = to - frame;
        const float *samples = wf_audio_run(audio, frame, &run);
        for (int64_t i = 0; i < run; i++) {
            const double sample = (double)samples[i * audio->channels + channel];
            sum += sample;
            squares += sample * sample;
            peak = MAX(peak, fabs(sample));
        }
    }
    const double count = (double)(to - from), mean = sum / count;
    return (part_levels){.mean = mean, .variance = fmax(squares / count - mean * mean, 0), .peak = peak};
}

edge_sound wf_edge_sound(const wf_audio *audio, uint32_t channel, audio_edge edge, double rate)
{
    const int64_t frames = MIN(audio->end - audio->first, wf_edge_frames(rate));
    assert(frames > 0);
    const int64_t from = edge == EDGE_START ? audio->first : audio->end - frames;
    const int64_t count = CLAMP(frames / (int64_t)ceil(SHORTEST_PART_S * rate), 1, MOST_PARTS);
    const int64_t outer = edge == EDGE_START ? 0 : count - 1;
    const double infinity = (double)INFINITY;
    part_levels least = {.mean = infinity, .variance = infinity, .peak = infinity};
    double highest_mean = -infinity, outer_variance = 0;
    for (int64_t i = 0; i < count; i++) {
        const part_levels part =
            measure_part(audio, channel, from + frames * i / count, from + frames * (i + 1) / count);
        least.mean = fmin(least.mean, part.mean);
        least.variance = fmin(least.variance, part.variance);
        least.peak = fmin(least.peak, part.peak);
        highest_mean = fmax(highest_mean, part.mean);
        if (i == outer)
            outer_variance = part.variance;
    }
    edge_sound sound = {
        .sustained = 1, .offset = CLAMP(0, least.mean, highest_mean), .least_peak = least.peak, .crest = 1};
    if (outer_variance > 0) {
        const double share = least.variance / outer_variance;
        sound.sustained = CLAMP((share - EVENT_SHARE) / (SUSTAINED_SHARE - EVENT_SHARE), 0, 1);
    }
    if (least.variance > 0)
        sound.crest = pow(least.peak - fabs(sound.offset), 2) / (2 * least.variance);
    return sound;
}

bool wf_is_even(const wf_audio *audio, uint32_t channel)
{
    const int64_t frames = audio->end - audio->first;
    assert(frames >= MOST_PARTS);
    double lowest = (double)INFINITY, highest = 0;
    for (int64_t i = 0; i < MOST_PARTS; i++) {
        const part_levels part = measure_part(audio, channel, audio->first + frames * i / MOST_PARTS,
                                              audio->first + frames * (i + 1) / MOST_PARTS);
        lowest = fmin(lowest, part.peak);
        highest = fmax(highest, part.peak);
    }
    return lowest >= EVEN_SHARE * highest;
}
