/* EBU R128. libebur128 weights and sums the channels, and gives the range. Its other readings either add up
 * their whole window on every call or, in constant memory, come in steps of 0.1 LU, so they are taken from
 * its 100 ms blocks. */
#include <string.h>

#include "parts.h"

#define LOWEST_RATE 8000 /* below this the weighting filter does not fit */
#define ABSOLUTE_GATE_LUFS (-70.0)
#define RELATIVE_GATE_LU (-10.0)
#define GATE_STEP_LU 0.1

enum { MOMENTARY_BLOCKS = 4 };

wf_status wf_loudness_open(loudness *l, double rate, uint32_t channels, const char *layout)
{
    static const char *const usual[] = {"", "", "", "", "FFSS", "FFFSS", "FFFLSS", "FFFLSSS", "FFFLSSSS"};
    if (rate < LOWEST_RATE)
        return WF_OK;
    l->block_frames = (size_t)lround(rate / 10);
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

/* Over the last blocks, or zero until there are that many. */
static double energy_of(const loudness *l, uint64_t blocks)
{
    double sum = 0;
    for (uint64_t i = 1; i <= blocks && l->blocks >= blocks; i++)
        sum += l->energies[(l->blocks - i) % SHORT_TERM_BLOCKS];
    return sum / (double)blocks;
}

static double lufs(double energy)
{
    return energy > 1e-20 ? 10 * log10(energy) : NOT_APPLICABLE;
}

static void end_block(loudness *l)
{
    double block;
    ebur128_loudness_window(l->state, 100, &block);
    l->energies[l->blocks++ % SHORT_TERM_BLOCKS] = exp10(block / 10);
    l->filled = 0;
    const double momentary = energy_of(l, MOMENTARY_BLOCKS),
                 step = (lufs(momentary) - ABSOLUTE_GATE_LUFS) / GATE_STEP_LU;
    l->max_momentary = fmax(l->max_momentary, momentary);
    l->max_short_term = fmax(l->max_short_term, energy_of(l, SHORT_TERM_BLOCKS));
    if (step >= 0) {
        const size_t i = (size_t)fmin(step, GATE_STEPS - 1);
        l->gated[i].energy += momentary;
        l->gated[i].count++;
    }
}

void wf_loudness_add(loudness *l, const float *samples, size_t frames)
{
    for (size_t done = 0, run; l->state && done < frames; done += run) {
        run = MIN(frames - done, l->block_frames - l->filled);
        ebur128_add_frames_float(l->state, samples + done * l->state->channels, run);
        if ((l->filled += run) == l->block_frames)
            end_block(l);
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
    wf_loudness found = {lufs(energy_of(l, MOMENTARY_BLOCKS)),
                         lufs(energy_of(l, SHORT_TERM_BLOCKS)),
                         mean_above(l, mean_above(l, ABSOLUTE_GATE_LUFS) + RELATIVE_GATE_LU),
                         NOT_APPLICABLE,
                         lufs(l->max_momentary),
                         lufs(l->max_short_term)};
    if (found.max_short_term >= ABSOLUTE_GATE_LUFS)
        ebur128_loudness_range(l->state, &found.range);
    return found;
}
