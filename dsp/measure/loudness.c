/* EBU R128. libebur128 weights and sums the channels, and gives the range. Its other readings either add up
 * their whole window on every call or, in constant memory, come in steps of 0.1 LU, so they are taken from
 * its sums over steps of 10 ms. Gating uses every tenth step, as the standard has it. The maxima use every
 * step, so that they do not depend on where a sound begins. */
#include <string.h>

#include "parts.h"

#define LOWEST_RATE 8000 /* below this the weighting filter does not fit */
#define ABSOLUTE_GATE_LUFS (-70.0)
#define RELATIVE_GATE_LU (-10.0)
#define GATE_STEP_LU 0.1

enum { STEP_MS = 10, GATING_STEPS = 10, MOMENTARY_STEPS = 40 };

wf_status wf_loudness_open(loudness *l, double rate, uint32_t channels, const char *layout)
{
    static const char *const usual[] = {"", "", "", "", "FFSS", "FFFSS", "FFFLSS", "FFFLFSS", "FFFLFFSS"};
    if (rate < LOWEST_RATE)
        return WF_OK;
    l->step_frames = (size_t)rate * STEP_MS / 1000;
    if (!(l->state = ebur128_init(channels, (unsigned long)rate, EBUR128_MODE_LRA | EBUR128_MODE_HISTOGRAM)))
        return OUT_OF_MEMORY();
    if (strlen(layout) != channels)
        layout = usual[channels < COUNT(usual) ? channels : 0];
    for (uint32_t c = 0; c < channels; c++) {
        const int role = *layout ? layout[c] : 'F';
        ebur128_set_channel(l->state, c,
                            role == 'L'   ? EBUR128_UNUSED
                            : role == 'S' ? EBUR128_LEFT_SURROUND
                                          : EBUR128_CENTER);
    }
    return WF_OK;
}

VECTORISED static double sum_of(const double *values, size_t count)
{
    enum { LANES = 8 };
    double lanes[LANES] = {0}, sum = 0;
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            lanes[lane] += values[i + lane];
    for (; i < count; i++)
        sum += values[i];
    for (size_t lane = 0; lane < LANES; lane++)
        sum += lanes[lane];
    return sum;
}

/* The mean over the last steps, or zero until there are that many. */
static double energy_of(const loudness *l, size_t steps)
{
    if (l->steps < steps)
        return 0;
    const size_t end = l->steps % SHORT_TERM_STEPS, newer = MIN(steps, end), older = steps - newer;
    return (sum_of(l->energies + end - newer, newer) +
            sum_of(l->energies + SHORT_TERM_STEPS - older, older)) /
           (double)steps;
}

static double lufs(double energy)
{
    return energy > 1e-20 ? 10 * log10(energy) : NOT_APPLICABLE;
}

static void end_step(loudness *l)
{
    double step_lufs;
    ebur128_loudness_window(l->state, STEP_MS, &step_lufs);
    l->energies[l->steps++ % SHORT_TERM_STEPS] = exp10(step_lufs / 10);
    l->filled = 0;
    const double momentary = energy_of(l, MOMENTARY_STEPS);
    l->max_momentary = fmax(l->max_momentary, momentary);
    l->max_short_term = fmax(l->max_short_term, energy_of(l, SHORT_TERM_STEPS));
    const double gate = (lufs(momentary) - ABSOLUTE_GATE_LUFS) / GATE_STEP_LU;
    if (l->steps % GATING_STEPS == 0 && gate >= 0) {
        const size_t i = (size_t)fmin(gate, GATE_STEPS - 1);
        l->gated[i].energy += momentary;
        l->gated[i].count++;
    }
}

void wf_loudness_add(loudness *l, const float *samples, size_t frames)
{
    for (size_t done = 0, run; l->state && done < frames; done += run) {
        run = MIN(frames - done, l->step_frames - l->filled);
        ebur128_add_frames_float(l->state, samples + done * l->state->channels, run);
        l->filled += run;
        if (l->filled == l->step_frames)
            end_step(l);
    }
}

static double mean_above(const loudness *l, double gate_lufs)
{
    double energy = 0, count = 0;
    for (size_t i = 0; i < GATE_STEPS; i++) {
        if (l->gated[i].count > 0 && lufs(l->gated[i].energy / l->gated[i].count) >= gate_lufs) {
            energy += l->gated[i].energy;
            count += l->gated[i].count;
        }
    }
    return lufs(energy / fmax(count, 1));
}

wf_loudness wf_measure_loudness(const wf_measure *m)
{
    const loudness *l = &m->loudness;
    wf_loudness found = {lufs(energy_of(l, MOMENTARY_STEPS)),
                         lufs(energy_of(l, SHORT_TERM_STEPS)),
                         mean_above(l, mean_above(l, ABSOLUTE_GATE_LUFS) + RELATIVE_GATE_LU),
                         NOT_APPLICABLE,
                         lufs(l->max_momentary),
                         lufs(l->max_short_term)};
    if (found.max_short_term >= ABSOLUTE_GATE_LUFS)
        ebur128_loudness_range(l->state, &found.range);
    return found;
}
