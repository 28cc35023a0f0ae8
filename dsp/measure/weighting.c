#include "weighting.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include <wavefall/measure.h>

#include "arguments.h"

const char *const wf_weighting_names[WF_WEIGHTING_COUNT] = {"z", "a", "c"};

/* The first two poles are low-passes and the others high-passes. C has the first four. */
static const double pole_hz[WEIGHTING_POLES] = {12194.217, 12194.217, 20.598997,
                                                20.598997, 107.65265, 737.86223};

enum { LOW_PASSES = 2, C_POLES = 4 };

#define NORMAL_HZ 1000.0
#define NEGLIGIBLE 1e-30

static double analogue_power(size_t first, size_t end, double hz)
{
    double power = 1;
    for (size_t i = first; i < end; i++) {
        const double ratio = hz * hz / (pole_hz[i] * pole_hz[i]);
        power *= (i < LOW_PASSES ? 1 : ratio) / (1 + ratio);
    }
    return power;
}

double wf_weighting_db(wf_weighting weighting, double hz)
{
    if (weighting >= WF_WEIGHTING_COUNT)
        return NOT_APPLICABLE;
    if (weighting == WF_WEIGHTING_Z)
        return 0;
    const size_t poles = weighting == WF_WEIGHTING_C ? C_POLES : WEIGHTING_POLES;
    return 10 * log10(analogue_power(0, poles, hz) / analogue_power(0, poles, NORMAL_HZ));
}

/* A low-pass section is 1 / (1 - pole / z), and a high-pass is (1 - 1 / z) times that. */
static double digital_power(const weighting_design *design, size_t first, size_t end, double frequency)
{
    const double difference = pow(2 * sin(M_PI * frequency), 2);
    double power = 1;
    for (size_t i = first; i < end; i++) {
        const double pole = design->poles[i];
        power *= (i < LOW_PASSES ? 1 : difference) / ((1 - pole) * (1 - pole) + pole * difference);
    }
    return power;
}

static double low_pass_error_db(const void *context, double frequency)
{
    const weighting_design *design = context;
    return 10 * log10(analogue_power(0, LOW_PASSES, frequency * design->rate) /
                      digital_power(design, 0, LOW_PASSES, frequency));
}

/* Returns the gain that makes the high-passes up to pole `end` right in the middle of the band. */
static float output_gain(const weighting_design *design, size_t end)
{
    const double hz = fmin(NORMAL_HZ, design->rate / 4);
    const double wanted = analogue_power(LOW_PASSES, end, hz) / analogue_power(0, end, NORMAL_HZ);
    return (float)sqrt(wanted / digital_power(design, LOW_PASSES, end, hz / design->rate));
}

wf_status wf_weighting_design(weighting_design *design, double rate)
{
    design->rate = rate;
    for (size_t i = 0; i < WEIGHTING_POLES; i++)
        design->poles[i] = exp(-2 * M_PI * pole_hz[i] / rate);
    design->c_gain = output_gain(design, C_POLES);
    design->a_gain = output_gain(design, WEIGHTING_POLES);
    float taps[SHORT_FIR_TAPS];
    const wf_status status = wf_design_minimum_phase(low_pass_error_db, design, SHORT_FIR_TAPS, taps);
    for (size_t i = 0; !status && i < SHORT_FIR_TAPS; i++)
        design->taps[i] = taps[SHORT_FIR_TAPS - 1 - i];
    return status;
}

VECTORISED static void run_sections(const weighting_design *design, double *restrict outputs,
                                    const float *restrict samples, size_t count, float *restrict a_weighted,
                                    float *restrict c_weighted)
{
    double last[WEIGHTING_POLES], poles[WEIGHTING_POLES];
    memcpy(last, outputs, sizeof last);
    memcpy(poles, design->poles, sizeof poles);
    for (size_t i = 0; i < count; i++) {
        double input = (double)samples[i], last_input = 0;
#pragma GCC unroll 6
        for (size_t section = 0; section < WEIGHTING_POLES; section++) {
            if (section >= LOW_PASSES)
                input -= last_input;
            last_input = last[section];
            last[section] = input + poles[section] * last[section];
            input = last[section];
        }
        c_weighted[i] = (float)last[C_POLES - 1];
        a_weighted[i] = (float)last[WEIGHTING_POLES - 1];
    }
    for (size_t i = 0; i < count; i++) {
        c_weighted[i] *= design->c_gain;
        a_weighted[i] *= design->a_gain;
    }
    /* In silence the outputs would decay into subnormal numbers, which are slow. */
    for (size_t section = 0; section < WEIGHTING_POLES; section++)
        outputs[section] = fabs(last[section]) > NEGLIGIBLE ? last[section] : 0;
}

void wf_weighting_run(const weighting_design *design, weighting_state *state, const float *samples,
                      size_t count, float *restrict a_weighted, float *restrict c_weighted)
{
    assert(count <= WEIGHTING_RUN);
    float joined[COUNT(state->past) + WEIGHTING_RUN], corrected[WEIGHTING_RUN];
    memcpy(joined, state->past, sizeof state->past);
    memcpy(joined + COUNT(state->past), samples, count * sizeof *samples);
    memcpy(state->past, joined + count, sizeof state->past);
    wf_short_fir(corrected, joined, design->taps, count);
    run_sections(design, state->outputs, corrected, count, a_weighted, c_weighted);
}
