#include "sound_level.h"

#include <math.h>
#include <stdlib.h>

#include "average.h"
#include "edge_sound.h"
#include "sums.h"

#define MICROPHONE_FILTER_S 0.15 /* A filter this long can follow a response down to 20 Hz. */
#define ONSET_S 0.125            /* By then the C filter's response to a step has fallen by 100 dB. */
#define NEGLIGIBLE 1e-60

typedef struct {
    const wf_curve *response;
    double rate;
} microphone;

static double correction_db(const void *context, double frequency)
{
    const microphone *mic = context;
    return -wf_curve_at(mic->response, frequency * mic->rate);
}

static void put_filters_at_rest(sound_level *level)
{
    wf_long_fir_reset(&level->microphone);
    level->weighting = (weighting_state){0};
}

static float *onset_response(const sound_level *level, wf_weighting weighting, size_t shape)
{
    return level->onset_responses +
           ((size_t)(weighting - WF_WEIGHTING_A) * ONSET_SHAPES + shape) * level->onset_length;
}

static wf_status find_onset_responses(sound_level *level)
{
    const size_t length = (size_t)ceil(ONSET_S * level->design->rate);
    level->onset_responses = malloc(length * 2 * ONSET_SHAPES * sizeof *level->onset_responses);
    if (!level->onset_responses)
        return OUT_OF_MEMORY();
    level->onset_length = length;
    float *step = onset_response(level, WF_WEIGHTING_A, ONSET_RAMP); /* It is overwritten below. */
    for (size_t i = 0; i < length; i++)
        step[i] = 1;
    wf_long_fir_run(&level->microphone, step, length);
    for (size_t done = 0; done < length; done += WEIGHTING_RUN)
        wf_weighting_run(level->design, &level->weighting, step + done, MIN(length - done, WEIGHTING_RUN),
                         onset_response(level, WF_WEIGHTING_A, ONSET_STEP) + done,
                         onset_response(level, WF_WEIGHTING_C, ONSET_STEP) + done);
    put_filters_at_rest(level);
    for (wf_weighting weighting = WF_WEIGHTING_A; weighting <= WF_WEIGHTING_C; weighting++)
        wf_onset_ramp_response(onset_response(level, weighting, ONSET_STEP), length,
                               onset_response(level, weighting, ONSET_RAMP));
    return WF_OK;
}

void wf_sound_level_close(sound_level *level)
{
    wf_long_fir_close(&level->microphone);
    free(level->onset_responses);
    level->onset_responses = NULL;
    level->onset_length = 0;
}

wf_status wf_sound_level_set_filters(sound_level *level, const weighting_design *design,
                                     const wf_curve *response)
{
    wf_sound_level_restart(level);
    wf_sound_level_close(level);
    level->design = design;
    wf_status status = WF_OK;
    if (response->count > 0)
        status = wf_long_fir_open(&level->microphone, correction_db,
                                  &(microphone){.response = response, .rate = design->rate},
                                  wf_size_for(MICROPHONE_FILTER_S * design->rate));
    if (!status)
        status = find_onset_responses(level);
    if (status)
        wf_sound_level_close(level);
    return status;
}

static double click_energy(const filter_onset *onset, wf_weighting weighting)
{
    return wf_onset_click_energy(&onset->sums[weighting], onset->first_samples);
}

/* The click is taken out of the sums once, when the onset is over or is cut short. So it belongs to one part
 * of a split measurement, like any sample. */
static void remove_click(sound_level *level)
{
    for (wf_weighting weighting = 0; weighting < WF_WEIGHTING_COUNT; weighting++) {
        level->sums[WF_OVERALL].squares[weighting] -= click_energy(&level->onset, weighting);
        level->onset.sums[weighting] = (onset_sums){0};
    }
}

void wf_sound_level_restart(sound_level *level)
{
    remove_click(level);
    level->onset = (filter_onset){0};
    put_filters_at_rest(level);
}

int64_t wf_sound_level_settling(double rate)
{
    return wf_size_for(MICROPHONE_FILTER_S * rate) + SHORT_FIR_TAPS + (int64_t)ceil(WF_PRIMING_S * rate);
}

void wf_sound_level_clear(sound_level *level)
{
    level->sums[WF_OVERALL] = (level_sums){0};
    level->sums[WF_RECENT] = (level_sums){0};
}

void wf_sound_level_merge(sound_level *level, const sound_level *earlier)
{
    level_sums *sums = &level->sums[WF_OVERALL];
    const level_sums *more = &earlier->sums[WF_OVERALL];
    sums->count += more->count;
    sums->unweighted += more->unweighted;
    for (size_t weighting = 0; weighting < WF_WEIGHTING_COUNT; weighting++)
        sums->squares[weighting] += more->squares[weighting];
}

static void add_to_onset(sound_level *level, const float *const weighted[WF_WEIGHTING_COUNT], size_t count)
{
    const size_t position = level->onset.position;
    if (position >= level->onset_length)
        return;
    for (wf_weighting weighting = WF_WEIGHTING_A; weighting <= WF_WEIGHTING_C; weighting++) {
        const float *const responses[ONSET_SHAPES] = {onset_response(level, weighting, ONSET_STEP) + position,
                                                      onset_response(level, weighting, ONSET_RAMP) +
                                                          position};
        wf_onset_add(&level->onset.sums[weighting], responses, weighted[weighting],
                     MIN(count, level->onset_length - position));
    }
}

static void add_evenly(level_sums *sums, const float *const weighted[WF_WEIGHTING_COUNT], size_t count)
{
    sums->count += (double)count;
    sums->unweighted += wf_sum(weighted[WF_WEIGHTING_Z], count);
    for (size_t weighting = 0; weighting < WF_WEIGHTING_COUNT; weighting++)
        sums->squares[weighting] += wf_sum_of_products(weighted[weighting], weighted[weighting], count);
}

static double without_subnormals(double sum)
{
    return fabs(sum) > NEGLIGIBLE ? sum : 0;
}

/* This is the exponential time weighting of IEC 61672-1. */
static void add_with_decay(level_sums *sums, const float *const weighted[WF_WEIGHTING_COUNT], size_t count,
                           double memory)
{
    const double kept = exp(-1 / memory);
    level_sums now = *sums;
    for (size_t i = 0; i < count; i++) {
        now.count = kept * now.count + 1;
        now.unweighted = kept * now.unweighted + (double)weighted[WF_WEIGHTING_Z][i];
        for (size_t weighting = 0; weighting < WF_WEIGHTING_COUNT; weighting++) {
            const double sample = (double)weighted[weighting][i];
            now.squares[weighting] = kept * now.squares[weighting] + sample * sample;
        }
    }
    now.unweighted = without_subnormals(now.unweighted);
    for (size_t weighting = 0; weighting < WF_WEIGHTING_COUNT; weighting++)
        now.squares[weighting] = without_subnormals(now.squares[weighting]);
    *sums = now;
}

static void filter(sound_level *level, float *samples, size_t count, bool is_counted, double memory)
{
    filter_onset *onset = &level->onset;
    for (size_t i = 0; i < count && onset->position + i < COUNT(onset->first_samples); i++)
        onset->first_samples[onset->position + i] = samples[i];
    wf_long_fir_run(&level->microphone, samples, count);
    for (size_t done = 0; done < count; done += WEIGHTING_RUN) {
        const size_t run = MIN(count - done, WEIGHTING_RUN);
        float a_weighted[WEIGHTING_RUN], c_weighted[WEIGHTING_RUN];
        wf_weighting_run(level->design, &level->weighting, samples + done, run, a_weighted, c_weighted);
        const float *const weighted[WF_WEIGHTING_COUNT] = {
            [WF_WEIGHTING_Z] = samples + done, [WF_WEIGHTING_A] = a_weighted, [WF_WEIGHTING_C] = c_weighted};
        if (is_counted) {
            add_to_onset(level, weighted, run);
            add_evenly(&level->sums[WF_OVERALL], weighted, run);
        }
        if (is_counted && memory > 0)
            add_with_decay(&level->sums[WF_RECENT], weighted, run, memory);
        onset->position += run;
    }
}

/* Filters the first samples again, and returns their onset. It leaves the filters at rest. */
static filter_onset repeat_onset(sound_level *level, const wf_audio *opening, uint32_t channel)
{
    const level_sums overall = level->sums[WF_OVERALL];
    const size_t length = MIN((size_t)opening->end, level->onset_length);
    for (size_t done = 0; done < length; done += WEIGHTING_RUN) {
        const size_t run = MIN(length - done, WEIGHTING_RUN);
        float samples[WEIGHTING_RUN];
        for (size_t i = 0; i < run; i++)
            samples[i] = wf_edge_sample(opening, channel, EDGE_START, (int64_t)(done + i));
        filter(level, samples, run, true, 0);
    }
    const filter_onset onset = level->onset;
    wf_sound_level_restart(level);
    level->sums[WF_OVERALL] = overall;
    return onset;
}

void wf_sound_level_finish(sound_level *level, const wf_audio *opening, uint32_t channel)
{
    const edge_sound sound = wf_edge_sound(opening, channel, EDGE_START, level->design->rate);
    wf_sound_level_restart(level);
    const filter_onset onset = repeat_onset(level, opening, channel);
    for (wf_weighting weighting = WF_WEIGHTING_A; weighting <= WF_WEIGHTING_C; weighting++) {
        /* A constant offset is no part of an event. */
        const double event_click =
            click_energy(&onset, weighting) - wf_onset_step_energy(&onset.sums[weighting], sound.offset);
        level->sums[WF_OVERALL].squares[weighting] += (1 - sound.sustained) * event_click;
    }
}

void wf_sound_level_add(sound_level *level, float *samples, size_t count, double memory)
{
    filter(level, samples, count, true, memory);
    if (level->onset.position >= level->onset_length)
        remove_click(level);
}

void wf_sound_level_prime(sound_level *level, float *samples, size_t count)
{
    filter(level, samples, count, false, 0);
}

static double mean_square(const sound_level *level, wf_period period, wf_weighting weighting)
{
    const level_sums *sums = &level->sums[period], *overall = &level->sums[WF_OVERALL];
    double squares = sums->squares[weighting];
    if (weighting == WF_WEIGHTING_Z) {
        const double dc = overall->unweighted / overall->count;
        squares += dc * (dc * sums->count - 2 * sums->unweighted);
    } else if (period == WF_OVERALL) {
        squares -= click_energy(&level->onset, weighting);
    }
    return fmax(squares, 0) / sums->count;
}

void wf_sound_level_rescale(sound_level *level, wf_period period, wf_weighting weighting, double factor)
{
    level_sums *sums = &level->sums[period];
    if (sums->count > 0)
        sums->squares[weighting] += (factor - 1) * mean_square(level, period, weighting) * sums->count;
}

double wf_sound_level_power(const sound_level *level, wf_period period, wf_weighting weighting)
{
    if (level->sums[period].count == 0)
        return (double)NAN;
    return 2 * mean_square(level, period, weighting);
}
