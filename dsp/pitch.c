/* This is Boersma's method (1993). The autocorrelation of a windowed segment of audio, divided by that of the
 * window, peaks at the period and its multiples. The segment's spectrum is weighted on the way, to round
 * those peaks. */
#include <wavefall/pitch.h>

#include <stdlib.h>

#include <wavefall/curve.h>

#include "backend/cpu_loops.h"
#include "backend/cpu_transform.h"

#define LOWEST_HZ 50.0
#define HIGHEST_HZ 2000.0
#define PERIODS 3.0        /* A segment holds this many periods of the lowest pitch. */
#define ROUNDING_HZ 2500.0 /* The spectrum is rolled off above this frequency. */
#define VOICED 0.72f       /* A voiced segment has at least this correlation. */
#define NEARLY_BEST 0.96f  /* A shorter period wins if its correlation is this share of the best. */
#define SILENT_POWER 1e-8f

/* The lowest pitch loses this much correlation, because rumble looks periodic over a few periods. */
#define LOW_PITCH_COST 0.22f

/* A pitch counts only if it lasts for this many steps, and moves by less than the ratio GLIDE in each. */
enum { LEAST_STEPS = 2 };
#define STEP_S 0.02
#define GLIDE 1.25f

/* There are this many lags at any rate, so they are always about 1/48000 s apart. */
enum { LAGS = 4096 };

struct wf_pitch {
    uint32_t length, step; /* A segment is `length` samples long, and the next one starts `step` later. */
    double lag_rate;
    cpu_transform forward, backward;
    float *segment, *window;
    float weights[LAGS / 2];
    float correlation[LAGS / 2], of_window[LAGS / 2];
};

static uint32_t segment_length(double rate)
{
    return 2 * (uint32_t)fmax(ceil(PERIODS / LOWEST_HZ * rate / 2), 8);
}

uint32_t wf_pitch_reach(double rate)
{
    if (!is_valid_rate(rate))
        return 0;
    return segment_length(rate) + 4 * (uint32_t)(STEP_S * rate);
}

/* Writes the segment's correlation at every lag. The weights are for its spectrum, and may be NULL. */
static void correlate(wf_pitch *p, const float *weights, float *correlation)
{
    const uint32_t size = p->forward.size, bins = MIN(size, LAGS) / 2;
    float2 *points = wf_cpu_transform_input(&p->forward, 0);
    for (uint32_t i = 0; i < p->length; i++)
        points[i] = COMPLEX(p->segment[i] * p->window[i], 0);
    memset(points + p->length, 0, (size - p->length) * sizeof *points);
    const float2 *spectrum = wf_cpu_transform_run(&p->forward, 0);

    points = wf_cpu_transform_input(&p->backward, 0);
    for (uint32_t k = 0; k < bins; k++)
        points[k] = COMPLEX(power_of(spectrum[k]) * (weights ? weights[k] : 1), 0);
    memset(points + bins, 0, (LAGS - bins) * sizeof *points);
    points[0].x /= 2;
    const float2 *lags = wf_cpu_transform_run(&p->backward, 0);
    const float gain = 1 / fmaxf(lags[0].x, 1e-30f);
    for (uint32_t lag = 0; lag < LAGS / 2; lag++)
        correlation[lag] = lags[lag].x * gain;
}

wf_status wf_pitch_create(double rate, wf_pitch **pitch)
{
    if (!pitch)
        return NULL_ARGUMENT("its result");
    *pitch = NULL;
    wf_status status = wf_check_rate(rate);
    if (status)
        return status;
    wf_pitch *p = calloc(1, sizeof *p);
    if (!p)
        return OUT_OF_MEMORY();
    p->length = segment_length(rate);
    p->step = (uint32_t)(STEP_S * rate);
    /* The transform is long enough that no lag wraps round. */
    const uint32_t size = MAX(2u << ilogb(p->length * (1 + 1.2 / PERIODS)), 64);
    p->lag_rate = rate * LAGS / size;
    p->segment = malloc(2 * sizeof *p->segment * p->length);
    status = p->segment ? wf_cpu_transform_create(&p->forward, size, 1) : OUT_OF_MEMORY();
    if (!status)
        status = wf_cpu_transform_create(&p->backward, LAGS, 1);
    if (status) {
        wf_pitch_destroy(p);
        return status;
    }
    p->window = p->segment + p->length;
    wf_window_fill((wf_window){.kind = WF_WINDOW_HANN}, p->length, p->window);
    for (uint32_t i = 0; i < p->length; i++)
        p->segment[i] = 1;
    correlate(p, NULL, p->of_window);
    for (uint32_t k = 0; k < LAGS / 2; k++)
        p->weights[k] = (float)(1 / (1 + pow(k * rate / size / ROUNDING_HZ, 4)));
    *pitch = p;
    return WF_OK;
}

/* Fills the segment, less its mean, and returns its windowed power. */
static float take_segment(wf_pitch *p, const wf_audio *audio, wf_mix mix, int64_t centre)
{
    const stft_params signal = {.first_channel = mix.kind == WF_MIX_CHANNEL ? mix.channel : 0,
                                .sign = mix_sign(mix.kind)};
    wf_cpu_gather(p->segment, &signal, 0, audio, centre - p->length / 2, centre + p->length / 2);
    float mean = 0, power = 0;
    for (uint32_t i = 0; i < p->length; i++)
        mean += p->segment[i] * p->window[i];
    for (uint32_t i = 0; i < p->length; i++) {
        p->segment[i] -= mean;
        power += p->segment[i] * p->segment[i] * p->window[i];
    }
    return power;
}

typedef struct {
    float lag, height; /* The height is zero where there is no peak. */
} peak;

static peak peak_at(const float *correlation, uint32_t lag)
{
    const float before = correlation[lag - 1], at = correlation[lag], after = correlation[lag + 1];
    if (!(at > before && at >= after))
        return (peak){0};
    const wf_summit top = wf_summit_of(before, at, after);
    return (peak){.lag = (float)lag + top.offset, .height = top.height > 1 ? 1 / top.height : top.height};
}

static float score(const float *correlation, uint32_t lag, uint32_t longest)
{
    return peak_at(correlation, lag).height - LOW_PITCH_COST * (float)lag / (float)longest;
}

/* Returns the first peak that is nearly the best. */
static peak find_period(const float *correlation, uint32_t longest)
{
    uint32_t first = 2;
    /* The search starts after the peak at lag zero. */
    while (first < longest && correlation[first] > 0.2f)
        first++;
    float best = 0;
    for (uint32_t lag = first; lag < longest; lag++)
        best = fmaxf(best, score(correlation, lag, longest));
    for (uint32_t lag = first; lag < longest && best >= VOICED; lag++)
        if (score(correlation, lag, longest) >= NEARLY_BEST * best)
            return peak_at(correlation, lag);
    return (peak){0};
}

/* A short period is measured more finely at a multiple of it. */
static float refine(const float *correlation, peak period, uint32_t longest)
{
    for (uint32_t doublings = 1; ldexpf(period.lag, (int)doublings) < (float)longest / 4; doublings++) {
        const float times = (float)(1u << doublings);
        const uint32_t near = (uint32_t)lroundf(times * period.lag);
        for (uint32_t lag = near - 1; lag <= near + 1; lag++)
            if (peak_at(correlation, lag).height >= VOICED)
                period.lag = peak_at(correlation, lag).lag / times;
    }
    return period.lag;
}

static float pitch_of(wf_pitch *p, const wf_audio *audio, wf_mix mix, int64_t centre)
{
    const uint32_t longest = (uint32_t)MIN(p->lag_rate / LOWEST_HZ + 2, LAGS / 2.0 - 1);
    const float power = take_segment(p, audio, mix, centre);
    if (power < SILENT_POWER)
        return 0;
    correlate(p, p->weights, p->correlation);
    for (uint32_t lag = 0; lag <= longest; lag++)
        p->correlation[lag] /= p->of_window[lag];
    const peak period = find_period(p->correlation, longest);
    if (period.height <= 0)
        return 0;
    const double hz = p->lag_rate / (double)refine(p->correlation, period, longest);
    return hz <= HIGHEST_HZ ? (float)hz : 0;
}

/* Returns for how many steps, up to `most`, a pitch goes on in one direction. */
static uint32_t steps_sustained(wf_pitch *p, const wf_audio *audio, wf_mix mix, int64_t centre, float hz,
                                int64_t step, uint32_t most)
{
    uint32_t steps = 0;
    for (; steps < most; steps++) {
        centre += step;
        const float next = pitch_of(p, audio, mix, centre);
        if (next > hz * GLIDE || next < hz / GLIDE)
            break;
        hz = next;
    }
    return steps;
}

/* Returns the pitch if it lasts, or else zero. That rejects a stray octave, and a consonant that happens to
 * ring. */
static float lasting_pitch(wf_pitch *p, const wf_audio *audio, wf_mix mix, int64_t centre)
{
    const float hz = pitch_of(p, audio, mix, centre);
    if (hz == 0)
        return 0;
    const uint32_t before = steps_sustained(p, audio, mix, centre, hz, -(int64_t)p->step, LEAST_STEPS);
    const uint32_t after = steps_sustained(p, audio, mix, centre, hz, p->step, LEAST_STEPS - before);
    return before + after == LEAST_STEPS ? hz : 0;
}

int64_t wf_pitch_newest(const wf_pitch *pitch, const wf_audio *audio)
{
    if (!pitch || !wf_is_valid_audio(audio))
        return 0;
    return audio->end - pitch->length / 2;
}

static wf_mix one_channel(uint32_t channel)
{
    return (wf_mix){.kind = WF_MIX_CHANNEL, .channel = channel};
}

/* Returns the one signal whose pitch is that of a lane. */
static wf_mix signal_of(wf_pitch *p, const wf_audio *audio, wf_mix mix, uint32_t lane, int64_t centre)
{
    if (!wf_mix_keeps_channels(mix))
        return mix;
    if (mix.kind == WF_MIX_ALL || audio->channels == 1)
        return one_channel(lane);
    uint32_t loudest = 0;
    float most_power = 0;
    for (uint32_t channel = 0; channel < audio->channels; channel++) {
        const float power = take_segment(p, audio, one_channel(channel), centre);
        if (power > most_power) {
            loudest = channel;
            most_power = power;
        }
    }
    return one_channel(loudest);
}

void wf_pitch_at(wf_pitch *pitch, const wf_audio *audio, wf_mix mix, int64_t centre, float *hz)
{
    if (!pitch || !wf_is_valid_audio(audio) || !is_valid_time((double)centre) || !hz)
        return;
    for (uint32_t lane = 0; lane < wf_mix_lanes(mix, audio->channels); lane++) {
        hz[lane] = 0;
        if (wf_mix_fewest_channels(mix) <= audio->channels)
            hz[lane] = lasting_pitch(pitch, audio, signal_of(pitch, audio, mix, lane, centre), centre);
    }
}

void wf_pitch_destroy(wf_pitch *pitch)
{
    if (!pitch)
        return;
    wf_cpu_transform_destroy(&pitch->forward);
    wf_cpu_transform_destroy(&pitch->backward);
    free(pitch->segment);
    free(pitch);
}
