/* The median pitch, from a histogram of how long each has lasted. The longer the audio, the less often it is
 * looked at. */
#include <stdlib.h>

#include "parts.h"

#define LOWEST_HZ 40.0
#define SHORTEST_STEP_S 0.02

enum { STEPS_AN_OCTAVE = 12000, STEPS = 6 * STEPS_AN_OCTAVE, LOOKS = 1000 };

wf_status wf_median_pitch_open(wf_measure *m)
{
    for (uint32_t lane = 0; lane < m->lanes; lane++)
        if (!(m->lane[lane].pitch_times = calloc(STEPS, sizeof(float))))
            return OUT_OF_MEMORY();
    return wf_pitch_create(m->spec.rate, &m->pitch);
}

void wf_median_pitch_advance(wf_measure *m, const wf_audio *audio, bool ended)
{
    while (m->pitch && m->next_pitch < audio->end - (ended ? 0 : wf_pitch_reach(m->spec.rate) / 2)) {
        const int64_t step = MAX((int64_t)ceil(SHORTEST_STEP_S * m->spec.rate), m->next_pitch / LOOKS);
        float hz[WF_MAX_CHANNELS];
        wf_pitch_at(m->pitch, audio, (wf_mix){.kind = WF_MIX_ALL}, m->next_pitch, hz);
        for (uint32_t lane = 0; lane < m->lanes; lane++)
            if ((double)hz[lane] >= LOWEST_HZ)
                m->lane[lane].pitch_times[lround(STEPS_AN_OCTAVE * log2((double)hz[lane] / LOWEST_HZ))] +=
                    (float)step;
        m->next_pitch += step;
    }
}

/* The next look is at audio that lies wholly after the gap. */
void wf_median_pitch_gap(wf_measure *m, const wf_audio *audio)
{
    m->next_pitch = MAX(m->next_pitch, audio->end + wf_pitch_reach(m->spec.rate) / 2);
}

double wf_measure_pitch(const wf_measure *m, uint32_t lane)
{
    const float *times = m->lane[lane].pitch_times;
    double total = 0, below = 0;
    for (size_t i = 0; i < STEPS; i++)
        total += (double)times[i];
    for (size_t i = 0; total > 0 && i < STEPS; i++)
        if ((below += (double)times[i]) >= total / 2)
            return LOWEST_HZ * exp2((double)i / STEPS_AN_OCTAVE);
    return NOT_APPLICABLE;
}
