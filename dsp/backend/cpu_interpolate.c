#include "cpu_interpolate.h"

#include <assert.h>

#include "cpu_loops.h"

enum { BLOCK_SLOTS = 1024 };
enum { MOST_KEYS_PER_WINDOW = 128 }; /* More key frames take longer, and hardly change a level. */

/* The workspace holds the scatterer's spectra, then the destinations of two key frames, then a key frame's
 * samples, then the block as [row][slot]. */
static size_t destination_floats(const stft_params *params)
{
    return CEIL_DIV(params->bins * sizeof(destination) / sizeof(float), 16) * 16;
}

size_t wf_interpolate_workspace_floats(const stft_params *params)
{
    return wf_scatter_spectra_floats(params) + 2 * destination_floats(params) + params->size +
           (size_t)BLOCK_SLOTS * params->width;
}

/* Neighbouring key frames use different halves of the room for destinations. */
static destination *destinations_of(const interpolator *in, int64_t key)
{
    const scatterer *s = &in->scatterer;
    const size_t place = (uint64_t)key % 2;
    return (destination *)(s->workspace + wf_scatter_spectra_floats(s->params) +
                           place * destination_floats(s->params));
}

static float *samples_of(const interpolator *in)
{
    const scatterer *s = &in->scatterer;
    return s->workspace + wf_scatter_spectra_floats(s->params) + 2 * destination_floats(s->params);
}

static float *block_of(const interpolator *in)
{
    return samples_of(in) + in->scatterer.params->size;
}

/* Returns the most samples that energy moves. It is a little under half a window, so that the key frames on
 * both sides of a deposit read no further than a window from its slot, as wf_stft_sizes promises. */
static int64_t longest_delay(const interpolator *in)
{
    return in->scatterer.params->size / 2 - 2 * in->key_hop;
}

static float in_slots(const interpolator *in, int64_t samples)
{
    return (float)((double)(samples * WF_TICKS_PER_SAMPLE) / (double)in->slot_ticks);
}

interpolator wf_interpolator_of(scatterer s, const stft_job *job, uint32_t signal)
{
    const stft_params *params = s.params;
    assert(is_interpolated(params, &job->grid));
    const uint32_t keys_per_window = MIN(cpu_frames_per_window(params->size), MOST_KEYS_PER_WINDOW);
    interpolator in = {
        .scatterer = s,
        .job = job,
        .signal = signal,
        .key_hop = MAX(params->size / keys_per_window, 1),
        .slot_ticks = MAX(job->grid.hop, WF_TICKS_PER_SAMPLE),
    };
    reassignment *rule = &in.scatterer.rule;
    *rule = params->reassignment;
    rule->frames_per_window = in_slots(&in, params->size);
    rule->limit = in_slots(&in, longest_delay(&in));
    /* A key frame stands for as many FFT frames as there are slots up to the next one. */
    rule->weight *= in_slots(&in, in.key_hop);
    return in;
}

static bool slots_are_samples(const interpolator *in)
{
    return in->slot_ticks == WF_TICKS_PER_SAMPLE;
}

static int64_t slot_of(const interpolator *in, int64_t frame)
{
    return slots_are_samples(in) ? frame_start(&in->job->grid, 0, frame) : frame;
}

static int64_t slot_start_tick(const interpolator *in, int64_t slot)
{
    if (slots_are_samples(in))
        return slot * WF_TICKS_PER_SAMPLE;
    return frame_start_tick(&in->job->grid, 0, slot) - in->slot_ticks / 2;
}

/* Returns where the middle of a key frame's centre sample lies, in slots from the start of the block. */
static double place_of(const interpolator *in, int64_t key)
{
    const int64_t tick = key * in->key_hop * WF_TICKS_PER_SAMPLE + WF_TICKS_PER_SAMPLE / 2;
    return (double)(tick - slot_start_tick(in, in->first_slot)) / (double)in->slot_ticks;
}

/* A bin's destination follows a line between two key frames. This is one end of that line. */
typedef struct {
    double time; /* This is in slots from the start of the block. */
    float row, power;
} line_end;

/* Gives each slot the part of the line that lies in it. */
static void add_line(const interpolator *in, float *block, line_end early, line_end late)
{
    const reassignment *rule = &in->scatterer.rule;
    /* A click's line has no length, and must still have all of its power in a slot. */
    const double end_time = MAX(late.time, early.time + 1e-6), per_slot = 1 / (end_time - early.time);
    const int32_t first = (int32_t)MAX(early.time, 0), last = (int32_t)MIN(end_time, in->slots - 1);
    double from = (MAX(early.time, 0) - early.time) * per_slot;
    for (int32_t slot = first; slot <= last; slot++) {
        const double to = (MIN(end_time, slot + 1) - early.time) * per_slot;
        const float middle = (float)(from + to) / 2, row = early.row + middle * (late.row - early.row);
        const float power = (1 - middle) * early.power + middle * late.power;
        if (is_on_axis(row, *rule))
            block[(int32_t)row * in->slots + slot] += (float)(to - from) * power;
        from = to;
    }
}

/* Adds the lines from the key frame before `key` to that one. */
static void add_lines(const interpolator *in, int64_t key)
{
    const reassignment *rule = &in->scatterer.rule;
    const destination *before = destinations_of(in, key - 1), *after = destinations_of(in, key);
    const double place_before = place_of(in, key - 1), place_after = place_of(in, key);
    float *block = block_of(in);
    for (uint32_t bin = 0; bin < in->scatterer.params->bins; bin++) {
        const line_end a = {.time = place_before + (double)before[bin].step,
                            .row = before[bin].row,
                            .power = before[bin].power};
        const line_end b = {
            .time = place_after + (double)after[bin].step, .row = after[bin].row, .power = after[bin].power};
        const bool in_block = MAX(a.time, b.time) >= 0 && MIN(a.time, b.time) < in->slots;
        if (!in_block)
            continue;
        const bool in_limit = fabsf(before[bin].step) <= rule->limit && fabsf(after[bin].step) <= rule->limit;
        const bool meets_axis = MAX(a.row, b.row) >= 0 && MIN(a.row, b.row) < (float)rule->rows;
        if (!in_limit || !meets_axis || a.power == 0 || b.power == 0)
            continue;
        if (a.time <= b.time)
            add_line(in, block, a, b);
        else
            add_line(in, block, b, a);
    }
}

static void locate_key_frame(const interpolator *in, int64_t key)
{
    const stft_params *params = in->scatterer.params;
    const int64_t from = key * in->key_hop - params->size / 2;
    wf_cpu_gather(samples_of(in), params, in->signal, &in->job->audio, from, from + params->size);
    wf_scatter_locate(&in->scatterer, samples_of(in), destinations_of(in, key));
}

/* Returns the last key frame that is centred on the sample of this tick or before it. */
static int64_t key_at(const interpolator *in, int64_t tick)
{
    return floor_div(tick, in->key_hop * WF_TICKS_PER_SAMPLE);
}

static void fill_block(const interpolator *in)
{
    const int64_t delay_ticks = longest_delay(in) * WF_TICKS_PER_SAMPLE;
    const int64_t first_key = key_at(in, slot_start_tick(in, in->first_slot) - delay_ticks) - 1;
    const int64_t last_key = key_at(in, slot_start_tick(in, in->first_slot + in->slots) + delay_ticks) + 1;
    memset(block_of(in), 0, (size_t)in->slots * in->scatterer.rule.rows * sizeof(float));
    locate_key_frame(in, first_key);
    for (int64_t key = first_key + 1; key <= last_key; key++) {
        locate_key_frame(in, key);
        add_lines(in, key);
    }
}

void wf_interpolate_frame(interpolator *in, int64_t frame, int64_t end_frame, float *powers)
{
    assert(frame < end_frame);
    const int64_t slot = slot_of(in, frame);
    if (slot < in->first_slot || slot >= in->first_slot + in->slots) {
        in->first_slot = slot;
        in->slots = (int32_t)MIN(slot_of(in, end_frame - 1) + 1 - slot, BLOCK_SLOTS);
        fill_block(in);
    }
    const float *cells = block_of(in) + (slot - in->first_slot);
    for (size_t row = 0; row < in->scatterer.rule.rows; row++)
        powers[row] = cells[row * (size_t)in->slots];
}
