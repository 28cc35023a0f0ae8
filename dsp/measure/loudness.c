/* libebur128 weights and sums the channels. Its readings cannot be merged, and either add up their whole
 * window on every call or come in steps of 0.1 LU, so ours are taken from its sums over steps of 10 ms. The
 * integrated loudness and the range use every tenth step, as the standards have it. The maxima use every
 * step, so that they do not depend on where a sound begins. */
#include "loudness.h"

#include <string.h>

#include "state.h"

#define LOWEST_RATE 8000 /* Below this rate, the weighting filter does not fit. */
#define ABSOLUTE_GATE_LUFS (-70.0)
#define RELATIVE_GATE_LU (-10.0)
#define BIN_WIDTH_LU 0.1

/* EBU Tech 3342 defines the range by this gate and these percentiles of the short-term loudness. */
#define RANGE_GATE_LU (-20.0)
#define RANGE_LOW 0.10
#define RANGE_HIGH 0.95

enum { STEP_MS = 10, GATING_STEPS = 10, MOMENTARY_STEPS = 40 };

static int role_of(char letter)
{
    switch (letter) {
    case 'L':
        return EBUR128_UNUSED;
    case 'S':
        return EBUR128_LEFT_SURROUND;
    default:
        return EBUR128_CENTER;
    }
}

wf_status wf_loudness_open(loudness *l, double rate, uint32_t channels, const char *layout)
{
    static const char *const usual[] = {"", "", "", "", "FFSS", "FFFSS", "FFFLSS", "FFFLFSS", "FFFLFFSS"};
    if (rate < LOWEST_RATE)
        return WF_OK;
    l->step_frames = (size_t)rate * STEP_MS / 1000;
    l->state = ebur128_init(channels, (unsigned long)rate, EBUR128_MODE_M);
    if (!l->state)
        return OUT_OF_MEMORY();
    if (strlen(layout) != channels)
        layout = channels < COUNT(usual) ? usual[channels] : "";
    for (uint32_t c = 0; c < channels; c++)
        ebur128_set_channel(l->state, c, *layout ? role_of(layout[c]) : EBUR128_CENTER);
    return WF_OK;
}

void wf_loudness_close(loudness *l)
{
    if (l->state)
        ebur128_destroy(&l->state);
}

int64_t wf_loudness_warm_up(const loudness *l)
{
    const int64_t settling_steps = (int64_t)(WF_PRIMING_S * 1000) / STEP_MS;
    return (SHORT_TERM_STEPS + settling_steps) * (int64_t)l->step_frames;
}

void wf_loudness_seek(loudness *l, int64_t position)
{
    if (!l->state)
        return;
    l->steps = (uint64_t)position / l->step_frames;
    l->filled = (size_t)((uint64_t)position % l->step_frames);
    l->first_whole_step = CEIL_DIV((uint64_t)position, l->step_frames);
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

/* Returns the mean energy of the last steps, or zero until there are that many. */
static double energy_of(const loudness *l, size_t steps)
{
    if (l->steps < l->first_whole_step + steps)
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

static void count_above_gate(loudness_bin *histogram, double energy)
{
    const double place = (lufs(energy) - ABSOLUTE_GATE_LUFS) / BIN_WIDTH_LU;
    if (place >= 0) {
        loudness_bin *bin = &histogram[(size_t)fmin(place, LOUDNESS_BINS - 1)];
        bin->energy += energy;
        bin->count++;
    }
}

static void end_step(loudness *l)
{
    double step_lufs;
    ebur128_loudness_window(l->state, STEP_MS, &step_lufs);
    l->energies[l->steps % SHORT_TERM_STEPS] = exp10(step_lufs / 10);
    l->steps++;
    l->filled = 0;
    const double momentary = energy_of(l, MOMENTARY_STEPS), short_term = energy_of(l, SHORT_TERM_STEPS);
    loudness_totals *totals = &l->totals;
    totals->max_momentary = fmax(totals->max_momentary, momentary);
    totals->max_short_term = fmax(totals->max_short_term, short_term);
    if (l->steps % GATING_STEPS == 0) {
        count_above_gate(totals->momentary, momentary);
        count_above_gate(totals->short_term, short_term);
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

void wf_loudness_clear(loudness *l)
{
    l->totals = (loudness_totals){0};
}

static void add_histogram(loudness_bin *histogram, const loudness_bin *more)
{
    for (size_t i = 0; i < LOUDNESS_BINS; i++) {
        histogram[i].energy += more[i].energy;
        histogram[i].count += more[i].count;
    }
}

void wf_loudness_merge(loudness *l, const loudness *earlier)
{
    loudness_totals *totals = &l->totals;
    totals->max_momentary = fmax(totals->max_momentary, earlier->totals.max_momentary);
    totals->max_short_term = fmax(totals->max_short_term, earlier->totals.max_short_term);
    add_histogram(totals->momentary, earlier->totals.momentary);
    add_histogram(totals->short_term, earlier->totals.short_term);
}

/* Returns the mean loudness of a bin, or NaN if it is empty. */
static double mean_lufs(loudness_bin bin)
{
    return lufs(bin.energy / fmax(bin.count, 1));
}

static loudness_bin sum_from(const loudness_bin *histogram, size_t first)
{
    loudness_bin sum = {0};
    for (size_t i = first; i < LOUDNESS_BINS; i++) {
        sum.energy += histogram[i].energy;
        sum.count += histogram[i].count;
    }
    return sum;
}

/* Returns the first bin that passes a gate relative to the histogram's mean, or LOUDNESS_BINS. */
static size_t first_past_gate(const loudness_bin *histogram, double gate_lu)
{
    const double gate_lufs = mean_lufs(sum_from(histogram, 0)) + gate_lu;
    for (size_t i = 0; i < LOUDNESS_BINS; i++)
        if (mean_lufs(histogram[i]) >= gate_lufs)
            return i;
    return LOUDNESS_BINS;
}

/* Returns the loudness that lies a share of the way through the values from bin `first` on, or NaN. */
static double percentile(const loudness_bin *histogram, size_t first, double share)
{
    const double rank = round((sum_from(histogram, first).count - 1) * share);
    double passed = 0;
    for (size_t i = first; i < LOUDNESS_BINS; i++) {
        passed += histogram[i].count;
        if (passed > rank)
            return mean_lufs(histogram[i]);
    }
    return NOT_APPLICABLE;
}

static double range_of(const loudness_bin *short_term)
{
    const size_t first = first_past_gate(short_term, RANGE_GATE_LU);
    return percentile(short_term, first, RANGE_HIGH) - percentile(short_term, first, RANGE_LOW);
}

wf_loudness wf_measure_loudness(const wf_measure *m)
{
    if (!can_read(m, WF_MEASURE_LOUDNESS, 0, WF_OVERALL))
        return (wf_loudness){.momentary = NOT_APPLICABLE,
                             .short_term = NOT_APPLICABLE,
                             .integrated = NOT_APPLICABLE,
                             .range = NOT_APPLICABLE,
                             .max_momentary = NOT_APPLICABLE,
                             .max_short_term = NOT_APPLICABLE};
    const loudness *l = &m->loudness;
    const loudness_totals *totals = &l->totals;
    return (wf_loudness){
        .momentary = lufs(energy_of(l, MOMENTARY_STEPS)),
        .short_term = lufs(energy_of(l, SHORT_TERM_STEPS)),
        .integrated =
            mean_lufs(sum_from(totals->momentary, first_past_gate(totals->momentary, RELATIVE_GATE_LU))),
        .range = range_of(totals->short_term),
        .max_momentary = lufs(totals->max_momentary),
        .max_short_term = lufs(totals->max_short_term),
    };
}
