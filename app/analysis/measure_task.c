#include "measure_task.h"

#include <assert.h>
#include <math.h>

#include "clock.h"
#include "measure_run.h"

#define NUMBERS_EVERY_S 0.125 /* The eye cannot follow numbers that change more often. */
#define HOLD_EVERY_S 0.05     /* Peaks are looked for in steps of this much audio. */
#define CATCHING_UP_S 2.0     /* A live measurement has this long for the past that it starts with. */
#define BEHIND_S 0.2          /* If it is then further behind than this, it leaves out FFT frames. */
#define SKIMMING_S 0.05

enum { READ_SAMPLES = 1 << 17 };

typedef struct {
    measure_request request;
    measure_run run;
    wf_curve held[WF_MAX_CHANNELS];
    uint32_t loudest, featured;
    bool lacks_earlier_parts; /* It cannot be finished before they have been merged into it. */
    bool is_finished, is_unread, is_behind, has_caught_up;
    double began_s, read_s;
} measure_state;

static wf_measure_spec calibrated_spec(const measure_request *request)
{
    wf_measure_spec spec = request->spec;
    spec.calibrations = request->calibrations.corrections;
    return spec;
}

static bool is_live(const task_context *context)
{
    return task_store(context)->format.stream && context->range.to == INT64_MAX;
}

/* Audio from an earlier input is no warm-up for this one. */
static int64_t earliest_frame(const audio_store *store, int64_t start)
{
    const store_event *began = event_log_find(&store->log, EVENT_INPUT_BEGAN, start);
    if (!began)
        return store->info.format.first;
    return MAX(store->info.first, began->frame);
}

static void create(void *state, const void *request, task_context *context)
{
    measure_state *m = state;
    const audio_store *store = context->reader->store;
    m->request = *(const measure_request *)request;
    m->began_s = seconds_now();
    m->is_unread = true;

    measure_bounds bounds = {.origin = MAX(context->whole.from, store->info.first),
                             .start = MAX(context->range.from, store->info.first)};
    bounds.earliest = earliest_frame(store, bounds.origin);
    m->lacks_earlier_parts = bounds.start > bounds.origin;
    const wf_measure_spec spec = calibrated_spec(&m->request);
    task_check(context,
               measure_run_open(&m->run, context->engine, &spec, bounds, store_reader_gaps(context->reader)));
}

static void hold_peaks(measure_state *m, task_context *context)
{
    const wf_measure_spec *spec = &m->request.spec;
    reading_options options = m->request.options;
    options.period = WF_RECENT;
    for (uint32_t lane = 0; lane < wf_mix_lanes(spec->mix, spec->channels); lane++) {
        wf_curve now = {0}, *held = &m->held[lane];
        if (!task_check(context, readings_read_curve(m->run.measure, spec, &options, lane, &now)))
            return;
        if (now.count == held->count && now.count > 0)
            wf_pool_levels(WF_POOL_MAX, now.db, held->db, now.count, 1);
        wf_curve_free(held);
        *held = now;
    }
}

/* Returns false if there was nothing to take, or on failure. */
static bool add_next_chunk(measure_state *m, int64_t most, task_context *context)
{
    const chunk c = store_reader_take(context->reader, m->run.position, most);
    if (!task_check_reader(context) || c.frames == 0)
        return false;
    m->is_unread = true;
    return task_check(
        context, measure_run_add(&m->run, store_reader_gaps(context->reader), c, m->request.spec.channels));
}

/* A stream's oldest audio may leave the history before it is reached. */
static void skip_forgotten_audio(measure_state *m, const store_info *store)
{
    if (store->format.stream && m->run.position < store->first) {
        wf_measure_gap(m->run.measure);
        m->run.position = store->first;
    }
}

/* Catches up with a live stream at the cost of its spectra. The newest frame is left for the next reading. */
static void skim_if_far_behind(measure_state *m, task_context *context)
{
    const store_info *store = task_store(context);
    const int64_t end = store->end - 1;
    const double now = seconds_now(), elapsed_s = now - m->began_s;
    const bool is_gaining = !m->has_caught_up && (double)m->run.heard > 2 * elapsed_s * store->format.rate;
    if ((double)(end - m->run.position) < BEHIND_S * store->format.rate || elapsed_s < CATCHING_UP_S ||
        is_gaining)
        return;

    context->status.is_thinned = m->run.is_skimming = true;
    while (m->run.position < end && seconds_now() < now + SKIMMING_S)
        if (!add_next_chunk(m, MIN(end - m->run.position, context->reader->capacity), context))
            break;
    m->run.is_skimming = false;
}

static int64_t chunk_frames(const measure_state *m, const task_context *context)
{
    const wf_measure_spec *spec = &m->request.spec;
    if (m->request.holds_peaks)
        return MAX((int64_t)(HOLD_EVERY_S * spec->rate), MAX(spec->size / 16, 1));
    return isfinite(context->deadline) ? context->reader->capacity : INT32_MAX;
}

/* Returns whether it has measured all of its range, or all that a live stream has delivered. */
static bool catch_up(measure_state *m, task_context *context)
{
    const audio_store *store = context->reader->store;
    const int64_t end =
        MIN(context->range.to, store->info.format.stream ? store->info.end : audio_store_limit(store));
    while (m->run.position < end) {
        if (!add_next_chunk(m, MIN(end - m->run.position, chunk_frames(m, context)), context))
            return context->reader->has_ended;
        if (m->request.holds_peaks)
            hold_peaks(m, context);
        if (seconds_now() >= context->deadline)
            break;
    }
    return m->run.position >= end;
}

bool measure_request_has_same_tuning(const measure_request *a, const measure_request *b)
{
    return a->spec.weighting == b->spec.weighting && a->spec.memory_s == b->spec.memory_s &&
           calibration_lanes_are_same(&a->calibrations, &b->calibrations);
}

static progress advance(void *state, const void *request, task_context *context)
{
    measure_state *m = state;
    const store_info *store = task_store(context);
    const bool is_retuned = !measure_request_has_same_tuning(request, &m->request);
    m->request = *(const measure_request *)request;
    const wf_measure_spec spec = calibrated_spec(&m->request);
    if (is_retuned && !task_check(context, wf_measure_retune(m->run.measure, &spec)))
        return 0;

    if (!m->is_finished) {
        skip_forgotten_audio(m, store);
        if (m->is_behind && is_live(context))
            skim_if_far_behind(m, context);
        m->is_behind = !catch_up(m, context);
        m->has_caught_up |= !m->is_behind && m->run.heard > 0;
        const bool is_last_part = context->range.to == context->whole.to && !m->lacks_earlier_parts;
        if (!m->is_behind && !is_live(context) && is_last_part && !has_error(&context->status.error))
            m->is_unread = m->is_finished = task_check(context, wf_measure_finish(m->run.measure));
    }

    const double frames = (double)(MIN(context->range.to, store_info_end(store)) - m->run.start);
    context->status.done =
        m->is_behind ? CLAMP((double)(m->run.position - m->run.start) / fmax(frames, 1), 0, 0.99) : 1;
    const progress busy = m->is_behind ? PROGRESS_BUSY : 0;
    if (!m->is_unread || !context->is_shown)
        return busy;
    const bool changes_too_fast = (spec.parts & WF_MEASURE_LEVELS || m->is_behind) && !m->is_finished;
    if (changes_too_fast && seconds_now() - m->read_s < NUMBERS_EVERY_S)
        return busy | PROGRESS_DEFERRED;
    return busy | PROGRESS_CHANGED;
}

static void merge(void *state, const void *earlier_state, task_context *context)
{
    measure_state *m = state;
    const measure_state *earlier = earlier_state;
    assert(!m->request.holds_peaks && !m->is_behind && !earlier->is_behind);
    task_check(context, wf_measure_merge(m->run.measure, earlier->run.measure));
    m->run.heard += earlier->run.heard;
    m->run.lost += earlier->run.lost;
    m->lacks_earlier_parts = earlier->lacks_earlier_parts;
}

static void take_readings(void *state, const void *request, task_context *context, void *result)
{
    measure_state *m = state;
    const measure_request *wanted = request;
    readings *r = result;
    readings_clear(r);
    r->heard_frames = m->run.heard;
    r->lost_frames = m->run.lost;
    m->is_unread = false;
    m->read_s = seconds_now();
    if (m->run.heard == 0 && !wanted->options.details_every_lane)
        return;

    r->loudest = m->loudest;
    r->featured = m->featured;
    task_check(context,
               readings_read(r, m->run.measure, &wanted->spec, &wanted->calibrations, &wanted->options));
    m->loudest = r->loudest;
    m->featured = r->featured;
    for (uint32_t lane = 0; lane < r->lanes; lane++)
        if (m->held[lane].count > 0)
            task_check(context, wf_curve_copy(&m->held[lane], &r->of[lane].held));
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    (void)request;
    return READ_SAMPLES / store->format.channels;
}

static void destroy(void *state)
{
    measure_state *m = state;
    wf_measure_destroy(m->run.measure);
    for (size_t lane = 0; lane < WF_MAX_CHANNELS; lane++)
        wf_curve_free(&m->held[lane]);
}

static void free_result(void *result)
{
    readings_clear(result);
}

const task_type measure_task = {
    .request_size = sizeof(measure_request),
    .state_size = sizeof(measure_state),
    .result_size = sizeof(readings),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .merge = merge,
    .result = take_readings,
    .destroy = destroy,
    .free_result = free_result,
};
