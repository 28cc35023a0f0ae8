/* The median pitch comes from a histogram of how long each pitch has lasted. The estimates lie further apart
 * as the audio gets longer, at positions that depend on nothing but the rate. */
#include <stdlib.h>
#include <string.h>

#include "state.h"

#define LOWEST_HZ 40.0
#define SHORTEST_STEP_S 0.02

enum { BINS_PER_OCTAVE = 12000, BINS = 6 * BINS_PER_OCTAVE };

/* The step from one estimate to the next is at least the position divided by this. */
enum { STEP_DIVISOR = 1000 };

wf_status wf_median_pitch_open(wf_measure *m)
{
    for (uint32_t lane = 0; lane < m->lanes; lane++) {
        m->lane[lane].pitch_times = calloc(BINS, sizeof(float));
        if (!m->lane[lane].pitch_times)
            return OUT_OF_MEMORY();
    }
    return wf_pitch_create(m->spec.rate, &m->pitch);
}

static int64_t next_step(const wf_measure *m)
{
    return MAX((int64_t)ceil(SHORTEST_STEP_S * m->spec.rate), m->next_pitch / STEP_DIVISOR);
}

void wf_median_pitch_advance(wf_measure *m, const wf_audio *audio, bool ended)
{
    if (!m->pitch)
        return;
    const int64_t end = ended ? audio->end : audio->end - wf_pitch_reach(m->spec.rate) / 2;
    while (m->next_pitch < end) {
        const int64_t step = next_step(m);
        float hz[WF_MAX_CHANNELS];
        wf_pitch_at(m->pitch, audio, (wf_mix){.kind = WF_MIX_ALL}, m->next_pitch, hz);
        for (uint32_t lane = 0; lane < m->lanes; lane++)
            if ((double)hz[lane] >= LOWEST_HZ)
                m->lane[lane].pitch_times[lround(BINS_PER_OCTAVE * log2((double)hz[lane] / LOWEST_HZ))] +=
                    (float)step;
        m->next_pitch += step;
    }
}

void wf_median_pitch_resume_at(wf_measure *m, int64_t position)
{
    const int64_t earliest = position + wf_pitch_reach(m->spec.rate) / 2;
    while (m->next_pitch < earliest)
        m->next_pitch += next_step(m);
}

void wf_median_pitch_clear(lane_state *lane)
{
    if (lane->pitch_times)
        memset(lane->pitch_times, 0, BINS * sizeof *lane->pitch_times);
}

void wf_median_pitch_merge(lane_state *lane, const lane_state *earlier)
{
    if (!lane->pitch_times)
        return;
    for (size_t i = 0; i < BINS; i++)
        lane->pitch_times[i] += earlier->pitch_times[i];
}

double wf_measure_pitch(const wf_measure *m, uint32_t lane)
{
    if (!can_read(m, WF_MEASURE_PITCH, lane, WF_OVERALL))
        return NOT_APPLICABLE;
    const float *times = m->lane[lane].pitch_times;
    double total = 0, below = 0;
    for (size_t i = 0; i < BINS; i++)
        total += (double)times[i];
    for (size_t i = 0; total > 0 && i < BINS; i++) {
        below += (double)times[i];
        if (below >= total / 2)
            return LOWEST_HZ * exp2((double)i / BINS_PER_OCTAVE);
    }
    return NOT_APPLICABLE;
}
