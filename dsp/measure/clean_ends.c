#include "clean_ends.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "ends.h"
#include "failure.h"

/* The audio beside an edge has this many parts, and the power that they all have in a bin is sustained. */
enum { SPECTRUM_PARTS = 4 };

/* A cut spreads 1 / (2 pi d)^2 of a tone's power to a distance of d bins, on average over its phases. The
 * worst phase and the images of the tone stay within this many times that. */
#define CUT_MARGIN 16.0

/* Noise in one FFT frame stays within this many times the mean sustained power of the bins around it. */
#define NOISE_MARGIN 24.0
enum { NOISE_REACH = 4 };

/* A part that has this many times the power of any other holds an event. */
#define EVENT_RATIO 4.0

int64_t wf_average_edge_frames(const average *a)
{
    if (!a->stft)
        return 0;
    return MAX(2 * (int64_t)a->spec.size, wf_edge_frames(a->spec.rate));
}

/* This describes the FFT frames that reach past one edge, and the audio beside it. */
typedef struct {
    audio_edge edge;
    int64_t first, end; /* These are the numbers of the FFT frames. */
    double weight;      /* The audio within them would fill this many FFT frames. */
    wf_audio beside;
    int64_t part_frames; /* Each part is the mean of this many FFT frames. */
    float *parts;        /* These powers are [lane][bin][part], and each bin's are in rising order. */
    double *sustained;   /* This is a running sum over one lane's bins, which starts with a zero. */
} edge_spectra;

static edge_spectra describe_edge(const average *a, const wf_audio *audio, audio_edge edge)
{
    edge_spectra e = {.edge = edge, .beside = *audio};
    const int64_t frames = MIN(audio->end - audio->first, wf_average_edge_frames(a));
    e.beside.identity = 0;
    if (edge == EDGE_START) {
        e.first = 1 - wf_average_hops_per_window(a);
        e.weight = (double)wf_grid_centre(&a->grid, 0) / a->how.hop - 0.5;
        e.beside.end = audio->first + frames;
    } else {
        e.first = a->next_frame;
        e.end = a->next_frame + wf_average_hops_per_window(a);
        e.weight = (double)(audio->end - wf_grid_centre(&a->grid, a->next_frame - 1)) / a->how.hop - 0.5;
        e.beside.first = audio->end - frames;
    }
    e.part_frames = MAX((int64_t)((double)(frames - a->spec.size) / a->how.hop) / SPECTRUM_PARTS, 1);
    return e;
}

static void insert_in_order(float *sorted, size_t count, float value)
{
    size_t i = count;
    for (; i > 0 && sorted[i - 1] > value; i--)
        sorted[i] = sorted[i - 1];
    sorted[i] = value;
}

/* The parts are spread evenly over the audio beside the edge. */
static wf_status transform_parts(average *a, edge_spectra *e)
{
    const int64_t part_length = a->spec.size + (int64_t)ceil((double)(e->part_frames - 1) * a->how.hop);
    const int64_t room = e->beside.end - e->beside.first - part_length;
    assert(room >= 0);
    for (int64_t part = 0; part < SPECTRUM_PARTS; part++) {
        const int64_t centre = e->beside.first + room * part / (SPECTRUM_PARTS - 1) + a->spec.size / 2;
        const wf_grid frames = {
            .origin = centre * WF_TICKS_PER_SAMPLE, .hop = a->grid.hop, .frames = (uint32_t)e->part_frames};
        const wf_status status = wf_average_transform(a, &e->beside, &frames);
        if (status)
            return status;
        for (size_t i = 0; i < a->lanes * a->bins; i++)
            insert_in_order(e->parts + i * SPECTRUM_PARTS, (size_t)part, a->levels[i]);
    }
    return WF_OK;
}

/* In less than two windows of audio all the parts overlap, so that one event can lie in each of them. */
static bool can_be_sustained(const average *a, const edge_spectra *e, size_t lane)
{
    if (e->beside.end - e->beside.first >= 2 * (int64_t)a->spec.size)
        return true;
    const size_t channels = e->beside.channels / a->lanes;
    for (size_t channel = lane; channel < lane + channels; channel++)
        if (wf_is_even(&e->beside, (uint32_t)channel))
            return true;
    return false;
}

static double highest_crest(const average *a, const edge_spectra *e, size_t lane)
{
    const size_t channels = e->beside.channels / a->lanes;
    double crest = 1;
    for (size_t channel = lane; channel < lane + channels; channel++)
        crest = fmax(crest, wf_edge_sound(&e->beside, (uint32_t)channel, e->edge, a->spec.rate).crest);
    return crest;
}

static double sustained_between(const edge_spectra *e, int64_t bins, int64_t from, int64_t to)
{
    return e->sustained[CLAMP(to, 0, bins)] - e->sustained[CLAMP(from, 0, bins)];
}

/* Returns the most that the sustained sound alone can add to a bin of the FFT frames past the edge, but stops
 * counting once that is more than `enough`. At the peak of a wave its harmonics add up in phase, by at most
 * its crest, and more of them do so further away. */
static double most_sustained_power(const average *a, const edge_spectra *e, double crest, int64_t bin,
                                   double enough)
{
    const int64_t bins = (int64_t)a->bins;
    const double around =
        sustained_between(e, bins, bin - NOISE_REACH, bin + NOISE_REACH + 1) / (2 * NOISE_REACH + 1);
    double most = NOISE_MARGIN / sqrt((double)e->part_frames) * e->weight * around;
    double share = CUT_MARGIN / (4 * M_PI * M_PI) * a->spec.size / a->how.hop;
    for (int64_t distance = 1; distance < bins && most <= enough; distance *= 2) {
        const double in_phase = MIN(crest, (double)distance);
        const double below = sustained_between(e, bins, bin - 2 * distance + 1, bin - distance + 1);
        const double above = sustained_between(e, bins, bin + distance, bin + 2 * distance);
        most += share * in_phase * (below + above);
        share /= 4;
    }
    return most;
}

/* Returns the mean of the whole windows, as far as the parts beside the edge agree with it. */
static double whole_window_power(double mean, const float parts[SPECTRUM_PARTS])
{
    const double highest =
        fmin((double)parts[SPECTRUM_PARTS - 1], EVENT_RATIO * (double)parts[SPECTRUM_PARTS - 2]);
    return CLAMP(mean, (double)parts[1], highest);
}

/* `levels` holds the mean of the FFT frames past the edge. */
static void sum_lane(average *a, edge_spectra *e, size_t lane)
{
    const size_t first = lane * a->bins;
    const bool is_sustained = can_be_sustained(a, e, lane);
    const double crest = highest_crest(a, e, lane);
    for (size_t k = 0; k < a->bins; k++)
        e->sustained[k + 1] = e->sustained[k] + (double)e->parts[(first + k) * SPECTRUM_PARTS];
    for (size_t k = 0; k < a->bins; k++) {
        const size_t i = first + k;
        const double into_silence = (double)(e->end - e->first) * (double)a->levels[i];
        const double whole = e->weight * whole_window_power(a->overall[i], e->parts + i * SPECTRUM_PARTS);
        const double most = most_sustained_power(a, e, crest, (int64_t)k, MAX(into_silence, whole));
        const bool is_explained = is_sustained && into_silence < most;
        a->ends[i] += (float)(is_explained ? MIN(whole, most) : into_silence);
    }
}

static bool has_outermost_frame(const average *a, const wf_audio *audio, audio_edge edge)
{
    const int64_t frame = edge == EDGE_START ? 0 : a->next_frame - 1;
    const int64_t first = wf_grid_first_sample(&a->grid, a->spec.size, frame);
    if (edge == EDGE_START && first != audio->first)
        return false;
    return first >= audio->first && first + a->spec.size <= audio->end;
}

wf_status wf_average_sum_edge(average *a, const wf_audio *audio, audio_edge edge)
{
    if (!a->has_frames || !has_outermost_frame(a, audio, edge))
        return WF_OK;
    edge_spectra e = describe_edge(a, audio, edge);
    wf_status status = wf_average_reserve_ends(a);
    if (status)
        return status;
    e.parts = calloc(a->lanes * a->bins * SPECTRUM_PARTS, sizeof *e.parts);
    e.sustained = calloc(a->bins + 1, sizeof *e.sustained);
    status = e.parts && e.sustained ? transform_parts(a, &e) : OUT_OF_MEMORY();
    if (!status)
        status = wf_average_into_silence(a, audio, e.first, e.end);
    for (size_t lane = 0; !status && lane < a->lanes; lane++)
        sum_lane(a, &e, lane);
    a->edge_weight += e.weight;
    free(e.parts);
    free(e.sustained);
    return status;
}

void wf_average_add_edges(average *a)
{
    for (size_t lane = 0; a->ends && lane < a->lanes; lane++) {
        const double count = a->counts[lane];
        for (size_t i = lane * a->bins; i < (lane + 1) * a->bins; i++)
            a->overall[i] = (count * a->overall[i] + (double)a->ends[i]) / (count + a->edge_weight);
    }
}
