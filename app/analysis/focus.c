#include "focus.h"

#include <math.h>
#include <stdlib.h>

#include "common.h"
#include "excerpts.h"
#include "sharpness.h"
#include "sound_map.h"

#define LOWEST_HZ 20.0
#define BASS_HZ 100.0

/* These are entropies. A size has to be better than the present one by the first. The second is a cost for
 * the square of its distance, in octaves, from the size that blurs as many pixels across as upward. Bass is
 * more than rumble if its entropy is below the third, where that of noise is -0.24. */
#define LEAST_GAIN 0.03
#define UNEVENNESS_COST 0.08
#define TONAL_ENTROPY (-0.6)

/* On a log scale, a shorter window would smear the bass over half of the picture. */
#define SHORTEST_LOG_WINDOW_S 0.04
#define SPEECH_WINDOW_S 0.043
#define MUSIC_WINDOW_S 0.085

#define WORTH_CROPPING 0.8 /* A band is narrowed only if this share of it, or less, remains. */

enum { SMALLEST_FFT = 64, WINDOWS_PER_EXCERPT = 4, FEWEST_WINDOWS_IN_VIEW = 12 };

typedef struct {
    uint32_t smallest, largest;
    double even; /* This size blurs as many pixels across as upward. */
} size_range;

static uint32_t size_near(double samples)
{
    return (uint32_t)exp2(round(log2(CLAMP(samples, WF_MIN_FFT, LARGEST_FOCUSED_FFT))));
}

focus focus_guess(double rate)
{
    const wf_axis linear = {.scale = WF_SCALE_LINEAR, .high_hz = rate / 2};
    if (rate >= ULTRASOUND_RATE)
        return (focus){.size = size_near(0.002 * rate), .axis = linear};
    return (focus){.size = size_near(SPEECH_WINDOW_S * rate),
                   .axis = {.scale = WF_SCALE_ERB, .high_hz = rate / 2}};
}

/* A window need not be shorter than a column, and need not give many more bins than there are rows. */
static size_range sizes_worth_trying(const focus_request *request, const wf_axis *band,
                                     int64_t frames_in_view)
{
    const double column = (double)frames_in_view / request->columns, band_hz = band->high_hz - band->low_hz;
    wf_axis shown = *band;
    if (shown.scale == WF_SCALE_LOG && shown.low_hz == 0)
        shown.low_hz = fmin(LOWEST_HZ, shown.high_hz / 100);
    const double with_bin_per_row = request->rows * request->rate / band_hz;
    const double longest =
        request->rate >= ULTRASOUND_RATE ? 2048 : fmax(MUSIC_WINDOW_S * request->rate, 4096);
    size_range sizes = {.smallest = size_near(fmax(fmin(column, with_bin_per_row), SMALLEST_FFT)),
                        .largest = size_near(fmin(fmax(longest, with_bin_per_row),
                                                  (double)frames_in_view / FEWEST_WINDOWS_IN_VIEW))};
    const double row_hz = wf_axis_hz(&shown, 0.5 + 1.0 / request->rows) - wf_axis_hz(&shown, 0.5);
    sizes.even = sqrt(2 * column * request->rate / row_hz);
    if (band->scale == WF_SCALE_LOG && band->high_hz > 30 * band->low_hz)
        sizes.smallest = MAX(sizes.smallest, size_near(SHORTEST_LOG_WINDOW_S * request->rate));
    sizes.smallest = MIN(sizes.smallest, sizes.largest);
    return sizes;
}

/* Takes the most eventful excerpt of each of a few equal parts. */
static void take_highlights(excerpts *joined, const sound_map *map, const wf_audio *audio, wf_mix mix,
                            frame_span span, int64_t length)
{
    const int64_t count = FOCUS_SAMPLES / length, frames = span.to - span.from;
    for (int64_t i = 0; i < count; i++) {
        const frame_span part = {span.from + frames * i / count, span.from + frames * (i + 1) / count};
        const int64_t centred = sound_map_highlight(map, part) - length / 2,
                      from = CLAMP(centred, part.from, part.to - length);
        excerpts_add(joined, audio, mix, (frame_span){from, from + length});
    }
}

static double round_up_hz(double hz)
{
    const double step = pow(10, floor(log10(hz))) / 2;
    return step * ceil(hz / step);
}

/* The sound gets a margin on each side. Only a linear scale is worth cropping at its low end. */
static wf_axis crop(wf_axis axis, wf_axis sound)
{
    const double margin_hz = fmax(0.15 * (sound.high_hz - sound.low_hz), 0.1 * sound.high_hz);
    const double worth = axis.scale == WF_SCALE_LOG ? WORTH_CROPPING / 2 : WORTH_CROPPING;
    wf_axis cropped = axis;
    cropped.high_hz = fmin(round_up_hz(sound.high_hz + margin_hz), axis.high_hz);
    if (axis.scale == WF_SCALE_LINEAR && sound.low_hz - margin_hz > cropped.high_hz / 4)
        cropped.low_hz = round_up_hz(0.8 * (sound.low_hz - margin_hz));
    return cropped.high_hz - cropped.low_hz <= worth * (axis.high_hz - axis.low_hz) ? cropped : axis;
}

/* Sound that lies high in the band gets a linear scale, and sound with bass a log scale. Anything else gets
 * mel. */
static wf_status choose_scale(wf_engine *engine, const wf_audio *sample, double rate, wf_axis *axis)
{
    bin_sums sums;
    wf_axis audible = *axis;
    audible.low_hz = fmin(fmax(axis->low_hz, LOWEST_HZ), axis->high_hz);
    const wf_status status =
        bin_sums_make(&sums, engine, sample, rate, size_near(fmin(MUSIC_WINDOW_S * rate, 4096)));
    if (!status) {
        const bool lies_high =
            bin_sums_quantile_hz(&sums, &audible, sums.magnitudes, 0.1) > axis->high_hz / 16;
        const wf_axis bass = {.low_hz = 2 * LOWEST_HZ, .high_hz = 2 * BASS_HZ};
        const bool has_bass = bin_sums_quantile_hz(&sums, &audible, sums.powers, 0.1) < BASS_HZ &&
                              bin_sums_entropy(&sums, &bass) < TONAL_ENTROPY;
        if (lies_high || rate >= ULTRASOUND_RATE)
            axis->scale = WF_SCALE_LINEAR;
        else
            axis->scale = has_bass ? WF_SCALE_LOG : WF_SCALE_MEL;
    }
    bin_sums_free(&sums);
    return status;
}

static wf_status choose_size(wf_engine *engine, const wf_audio *sample, const focus_request *request,
                             size_range sizes, focus *found)
{
    const uint32_t present = request->is_shown ? found->size : 0;
    double least = (double)INFINITY;
    wf_status status = WF_OK;
    found->size = sizes.smallest;
    for (uint32_t size = sizes.smallest; size <= sizes.largest && sizes.smallest < sizes.largest && !status;
         size *= 2) {
        bin_sums sums;
        status = bin_sums_make(&sums, engine, sample, request->rate, size);
        double entropy = status ? least : bin_sums_entropy(&sums, &found->axis);
        entropy += UNEVENNESS_COST * pow(log2(size / sizes.even), 2);
        if (size != present)
            entropy += LEAST_GAIN;
        if (entropy < least) {
            least = entropy;
            found->size = size;
        }
        bin_sums_free(&sums);
    }
    return status;
}

typedef struct {
    wf_engine *engine;
    sound_map map;
    float samples[FOCUS_SAMPLES];
} workspace;

static wf_status choose(workspace *w, const wf_audio *audio, frame_span span, int64_t frames_in_view,
                        const focus_request *request, focus *found)
{
    const int64_t frames = span.to - span.from;
    const bool crops =
        request->chooses_band && frames >= frames_in_view; /* Nothing that is unseen may be hidden. */
    wf_status status = WF_OK;
    if (crops || frames > FOCUS_SAMPLES)
        status = sound_map_make(
            &w->map, w->engine,
            (wf_stft_spec){.mix = request->mix, .rate = request->rate, .axis = found->axis}, audio, span);
    if (status)
        return status;

    excerpts joined = {.samples = w->samples};
    const int64_t length =
        (int64_t)WINDOWS_PER_EXCERPT * sizes_worth_trying(request, &found->axis, frames_in_view).largest;
    if (frames > FOCUS_SAMPLES)
        take_highlights(&joined, &w->map, audio, request->mix, span, length);
    else
        excerpts_add(&joined, audio, request->mix, span);
    const wf_audio sample = wf_audio_of(joined.samples, joined.count, 1);

    if (request->chooses_scale)
        status = choose_scale(w->engine, &sample, request->rate, &found->axis);
    if (crops)
        found->axis = crop(found->axis, sound_map_band(&w->map));
    if (!status)
        status = choose_size(w->engine, &sample, request,
                             sizes_worth_trying(request, &found->axis, frames_in_view), found);
    return status;
}

/* It has an engine of its own, because a GPU may take seconds to compile a kernel for each size. */
wf_status focus_on(const wf_audio *audio, frame_span span, int64_t frames_in_view,
                   const focus_request *request, focus *found)
{
    *found = request->present;
    if (span.to - span.from < (int64_t)WINDOWS_PER_EXCERPT * WF_MIN_FFT)
        return WF_OK;
    workspace *w = malloc(sizeof *w);
    if (!w)
        return WF_NO_MEMORY;
    wf_status status = wf_engine_open(&(wf_engine_spec){.backend = WF_BACKEND_CPU, .threads = 1}, &w->engine);
    if (!status)
        status = choose(w, audio, span, frames_in_view, request, found);
    wf_engine_close(w->engine);
    free(w);
    return status;
}
