#include "persistence_task.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"

#define LIVE_STEP_S                                                                                     \
    0.03              /* A live count waits for this much audio, since each run passes over every cell. \
                       */
#define REVIEW_S 0.25 /* The hop is reviewed after this much audio or this much work. */
#define MOST_LOAD 0.5 /* A live count may take this share of the time. */
#define MOST_BEHIND_S 2.0
#define FAINTEST 1e-3f /* A count that has faded below this is dropped, before it becomes denormal. */

/* Until it has been timed, a run takes this many windowed samples. */
enum { PIECE_SAMPLES = 1 << 19, FIRST_RUN_POINTS = 1 << 21 };

typedef struct {
    wf_histogram *histogram;
    uint32_t *fresh;
    float *counts;
    double total;
    int64_t position; /* The next FFT frame starts here. */
    int64_t covered;  /* The FFT frames so far stand for this many frames. */
    double frame_cost_s;

    int64_t stride; /* One of this many FFT frames is counted, with their weight. */
    double busy_s;  /* Since the last review it has worked this long, on this many frames. */
    int64_t reviewed_frames;
} persistence_state;

static int64_t reader_frames(const void *request, const store_info *store)
{
    return PIECE_SAMPLES / store->format.channels + ((const persistence_request *)request)->spec.size;
}

static void create(void *state, const void *request, task_context *context)
{
    persistence_state *s = state;
    s->position = MAX(context->range.from, task_store(context)->first);
    s->stride = 1;
    if (!task_check(context,
                    wf_histogram_create(context->engine, &((const persistence_request *)request)->spec,
                                        &s->histogram)))
        return;
    s->fresh = malloc(wf_histogram_cells(s->histogram) * sizeof *s->fresh);
    s->counts = calloc(wf_histogram_cells(s->histogram), sizeof *s->counts);
    if (!s->fresh || !s->counts)
        error_set(&context->status.error, NO_MEMORY_TEXT);
}

VECTORISED static void add_counts(float *restrict counts, const uint32_t *restrict fresh, size_t cells,
                                  float kept, float weight)
{
    for (size_t i = 0; i < cells; i++) {
        const float count = kept * counts[i] + weight * (float)fresh[i];
        counts[i] = count < FAINTEST ? 0 : count;
    }
}

static size_t affordable_frames(const persistence_state *s, const persistence_request *request,
                                double deadline)
{
    double frames = (double)wf_histogram_most_frames(s->histogram);
    if (isfinite(deadline) && s->frame_cost_s == 0)
        frames = fmin(frames, (double)FIRST_RUN_POINTS / request->spec.size / request->spec.channels);
    else if (isfinite(deadline)) /* A short run would be mostly the pass over the cells. */
        frames = fmin(frames, fmax(deadline - seconds_now(), LIVE_STEP_S / 2) / s->frame_cost_s);
    return (size_t)fmax(frames, 1);
}

static bool count_frames(persistence_state *s, const persistence_request *request, const wf_audio *audio,
                         size_t frames, task_context *context)
{
    const double began = seconds_now();
    const int64_t hop = s->stride * request->hop, length = (int64_t)frames * hop;
    const wf_grid grid = wf_grid_of_hop(s->position + request->spec.size / 2, hop);
    if (!task_check(context, wf_histogram_run(s->histogram, audio, &grid, 0, frames, s->fresh)))
        return false;
    const double kept = request->fade_s > 0 ? exp(-(double)length / request->spec.rate / request->fade_s) : 1;
    add_counts(s->counts, s->fresh, wf_histogram_cells(s->histogram), (float)kept, (float)s->stride);
    s->total = kept * s->total + (double)frames * (double)s->stride;
    s->position += length;
    s->covered += length;

    const double taken_s = seconds_now() - began;
    s->frame_cost_s = taken_s / (double)frames;
    s->busy_s += taken_s;
    s->reviewed_frames += length;
    return true;
}

/* Changes the hop by powers of two, so that the load stays between a third of its limit and the limit. */
static void review_hop(persistence_state *s, const persistence_request *request, const store_info *store)
{
    const double audio_s = (double)s->reviewed_frames / request->spec.rate,
                 load = s->busy_s / audio_s / MOST_LOAD;
    const bool is_behind =
        (double)(store->end - s->position - request->spec.size) > MOST_BEHIND_S * request->spec.rate;
    if (audio_s < REVIEW_S && s->busy_s < REVIEW_S / 5)
        return;
    /* With one FFT frame in a run, a longer hop would save little. */
    const double longest_hop = fmax(request->spec.size / 2.0, LIVE_STEP_S * request->spec.rate);
    if ((load > 1 && (double)(s->stride * request->hop) < longest_hop) || (is_behind && load > 0.5))
        s->stride <<= (int)CLAMP(ceil(log2(load)), 1, 4);
    else if (load < 1 / 3.0 && !is_behind)
        s->stride = MAX(s->stride >> (int)CLAMP(floor(-log2(1.5 * load)), 1, 4), 1);
    s->busy_s = 0;
    s->reviewed_frames = 0;
}

/* Counts the next FFT frames, or moves past a gap. Returns false if there is nothing to do now. */
static bool step(persistence_state *s, const persistence_request *request, int64_t end, task_context *context)
{
    const int64_t size = request->spec.size,
                  to = MIN(end, s->position + reader_frames(request, task_store(context)));
    const wf_audio audio = store_reader_fetch(context->reader, s->position, to, context->deadline);
    if (!task_check_reader(context) || (audio.end < to && !context->reader->has_ended))
        return false;
    s->position = MAX(s->position, audio.first);
    const frame_span gap = gap_list_next(store_reader_gaps(context->reader), s->position);
    if (gap.from < s->position + size) {
        s->position = gap.to;
        return true;
    }
    const int64_t room = MIN(MIN(to, audio.end), gap.from) - s->position - size;
    if (room < 0) { /* The file is shorter than it said. */
        s->position = MAX(s->position, end);
        return true;
    }
    const size_t frames = (size_t)(room / (s->stride * request->hop)) + 1;
    return count_frames(s, request, &audio, MIN(frames, affordable_frames(s, request, context->deadline)),
                        context);
}

static progress advance(void *state, const void *request, task_context *context)
{
    persistence_state *s = state;
    const persistence_request *wanted = request;
    const store_info *store = task_store(context);
    const bool is_arriving = store->is_one_pass || store_reader_is_random_access(context->reader);
    const int64_t end = MIN(context->range.to, is_arriving ? store->end : store_info_end(store)),
                  size = wanted->spec.size;
    const int64_t before = s->position,
                  least = wanted->is_live ? llround(LIVE_STEP_S * wanted->spec.rate) : 0;
    if (end - s->position >= size + least) {
        bool has_moved;
        do {
            has_moved = step(s, wanted, end, context);
            if (wanted->is_live && s->reviewed_frames > 0)
                review_hop(s, wanted, store);
        } while (has_moved && end - s->position >= size && seconds_now() < context->deadline);
    }

    const bool is_done = end - s->position < size + least;
    const int64_t from = MAX(context->range.from, store->first);
    context->status.done =
        is_done || wanted->is_live ? 1 : (double)(s->position - from) / (double)(end - from);
    return (s->position != before ? PROGRESS_CHANGED : 0) | (is_done ? 0 : PROGRESS_BUSY);
}

static void free_result(void *result)
{
    free(((persistence_result *)result)->counts);
}

static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    const persistence_state *s = state;
    const persistence_request *asked = request;
    persistence_result *out = result;
    const size_t cells = wf_histogram_cells(s->histogram);
    float *counts = realloc(out->counts, (cells + asked->spec.columns) * sizeof *counts);
    if (!counts) {
        out->cells = 0;
        error_set(&context->status.error, NO_MEMORY_TEXT);
        return;
    }
    *out = (persistence_result){.cells = cells,
                                .counts = counts,
                                .points = counts + cells,
                                .total = s->total,
                                .hop = s->stride * asked->hop};
    if (s->covered > 0)
        out->seconds = (double)(s->covered + asked->spec.size - asked->hop) / asked->spec.rate;
    memcpy(counts, s->counts, cells * sizeof *counts);
    for (uint32_t column = 0; column < asked->spec.columns; column++)
        out->points[column] = (float)wf_histogram_points(s->histogram, column);
}

static void destroy(void *state)
{
    persistence_state *s = state;
    wf_histogram_destroy(s->histogram);
    free(s->fresh);
    free(s->counts);
}

const task_type persistence_task = {
    .request_size = sizeof(persistence_request),
    .state_size = sizeof(persistence_state),
    .result_size = sizeof(persistence_result),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
    .free_result = free_result,
};
