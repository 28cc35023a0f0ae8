/* These are the peak, RMS and DC, and the true peak of ITU-R BS.1770, which is the peak after oversampling
 * four times. */
#include <string.h>

#include "state.h"
#include "sums.h"

enum { RUN = 1024, TAIL = TRUE_PEAK_TAPS - 1 };

/* The peak of an event is at least this many times that of the quietest part beside it. */
#define EVENT_PEAK_RATIO 1.4

#define UNCLIPPED_PEAK 0.999f

void wf_levels_open(wf_measure *m)
{
    enum { SIZE = OVERSAMPLING * TRUE_PEAK_TAPS };
    float window[SIZE];
    wf_window_fill((wf_window){.kind = WF_WINDOW_KAISER, .beta = 6}, SIZE, window);
    for (int32_t phase = 1; phase < OVERSAMPLING; phase++) {
        float gain = 0;
        for (int32_t tap = 0; tap < TRUE_PEAK_TAPS; tap++) {
            const int32_t i = OVERSAMPLING * tap + phase;
            const double angle = M_PI * (i - SIZE / 2.0) / OVERSAMPLING;
            m->interpolator[phase - 1][tap] = (float)(sin(angle) / angle) * window[i] / window[SIZE / 2];
            gain += fabsf(m->interpolator[phase - 1][tap]);
        }
        m->interpolator_gain = fmaxf(m->interpolator_gain, gain);
    }
}

/* Finds the peak between the samples. `run` has room for the tail of the last run before its `count` samples.
 * What lies beyond the audio's ends or in a gap is unknown, and taking it for silence would make an
 * overshoot, so an output counts only once the filter is full. */
static void add_between_samples(const wf_measure *m, lane_state *lane, float *run, size_t count, float peak)
{
    float between[RUN];
    const size_t early = MIN(TAIL - lane->tail_count, count);
    memcpy(run, lane->tail, sizeof lane->tail);
    const bool can_be_higher = m->interpolator_gain * fmaxf(peak, wf_peak(run, TAIL)) > lane->true_peak;
    for (size_t phase = 0; can_be_higher && phase < COUNT(m->interpolator); phase++) {
        wf_short_fir(between, run, m->interpolator[phase], count);
        lane->true_peak = fmaxf(lane->true_peak, wf_peak(between + early, count - early));
    }
    memcpy(lane->tail, run + count, sizeof lane->tail);
    lane->tail_count += early;
}

/* This is wf_meter_add, with sums that can be vectorised as long as no sample is clipped. */
static void add_to_meter(wf_meter *meter, const float *samples, size_t count, float peak)
{
    if (peak > UNCLIPPED_PEAK) {
        wf_meter_add(meter, 1, samples, count);
        return;
    }
    const wf_meter more = {
        .peak = peak, .energy = wf_sum_of_products(samples, samples, count), .samples = count};
    wf_meter_merge(meter, &more);
}

void wf_levels_add(const wf_measure *m, lane_state *lane, const float *samples, size_t count)
{
    for (size_t done = 0; done < count; done += RUN) {
        const size_t fresh = MIN(count - done, RUN);
        float run[TAIL + RUN];
        memcpy(run + TAIL, samples + done, fresh * sizeof *run);
        lane->sum += wf_sum(run + TAIL, fresh);
        const float peak = wf_peak(run + TAIL, fresh);
        add_between_samples(m, lane, run, fresh, peak);
        add_to_meter(&lane->meter, run + TAIL, fresh, peak);
    }
}

/* An event at an edge has silence beyond it. A sustained sound goes on there, and silence would make it
 * overshoot. The interpolators mirror each other, so they serve for samples in either order. */
void wf_levels_add_edge(wf_measure *m, const wf_audio *audio, audio_edge edge)
{
    for (uint32_t channel = 0; channel < m->channels; channel++) {
        const edge_sound sound = wf_edge_sound(audio, channel, edge, m->spec.rate);
        float run[2 * TAIL], between[TAIL];
        for (size_t i = 0; i < COUNT(run); i++)
            run[i] = (float)sound.offset;
        for (int64_t i = 0; i < MIN(audio->end - audio->first, TAIL); i++)
            run[TAIL + i] = wf_edge_sample(audio, channel, edge, i);
        if ((double)wf_peak(run + TAIL, TAIL) <= EVENT_PEAK_RATIO * sound.least_peak)
            continue;
        lane_state *lane = &m->lane[channel];
        for (size_t phase = 0; phase < COUNT(m->interpolator); phase++) {
            wf_short_fir(between, run, m->interpolator[phase], TAIL);
            lane->true_peak = fmaxf(lane->true_peak, wf_peak(between, TAIL));
        }
    }
}

void wf_levels_clear(lane_state *lane)
{
    lane->meter = (wf_meter){0};
    lane->sum = 0;
    lane->true_peak = 0;
}

void wf_levels_merge(lane_state *lane, const lane_state *earlier)
{
    wf_meter_merge(&lane->meter, &earlier->meter);
    lane->sum += earlier->sum;
    lane->true_peak = fmaxf(lane->true_peak, earlier->true_peak);
}

wf_levels wf_measure_levels(const wf_measure *m, uint32_t lane)
{
    if (!can_read(m, WF_MEASURE_LEVELS, lane, WF_OVERALL))
        return (wf_levels){.peak_db = NOT_APPLICABLE,
                           .true_peak_db = NOT_APPLICABLE,
                           .rms_db = NOT_APPLICABLE,
                           .dc = NOT_APPLICABLE};
    const lane_state *state = &m->lane[lane];
    const wf_meter *meter = &state->meter;
    const double true_peak = (double)fmaxf(state->true_peak, meter->peak);
    return (wf_levels){
        .peak_db = (double)wf_meter_peak_db(meter),
        .true_peak_db = wf_power_db(true_peak * true_peak),
        .rms_db = (double)wf_meter_rms_db(meter),
        .dc = state->sum / fmax((double)meter->samples, 1),
        .clipped = meter->clipped,
    };
}
