#include "ringing_task.h"

#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "column_analyser.h"

#define WINDOW_S 0.085
#define LIVE_STEP_S 0.1 /* A live input is analysed this much at a time. */

enum { MOST_COLUMNS = 32, SMALLEST_FFT = 64 };

typedef struct {
    column_analyser analyser;
    wf_grid grid;
    int64_t column;
    float *levels_db;
    ring_tracker tracker;
} ringing_state;

static wf_stft_spec spec_for(const wf_mix *mix, const store_info *store)
{
    const double rate = store->format.rate;
    return (wf_stft_spec){.size = (uint32_t)exp2(round(log2(fmax(WINDOW_S * rate, SMALLEST_FFT)))),
                          .channels = store->format.channels,
                          .mix = mix->kind == WF_MIX_ALL ? (wf_mix){.kind = WF_MIX_MAX} : *mix,
                          .rate = rate};
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    const wf_stft_spec spec = spec_for(request, store);
    return column_reader_frames(&spec, false);
}

static void create(void *state, const void *request, task_context *context)
{
    ringing_state *s = state;
    const store_info *store = task_store(context);
    const wf_stft_spec spec = spec_for(request, store);
    s->grid = wf_grid_of_hop(MAX(context->range.from, store->first) + spec.size / 2,
                             spec.size / RINGING_HOPS_PER_WINDOW);
    s->tracker.rate = spec.rate;
    s->tracker.size = spec.size;
    if (!column_analyser_open(&s->analyser, &spec, false, context))
        return;
    s->levels_db = malloc(MOST_COLUMNS * s->analyser.height * sizeof *s->levels_db);
    if (!s->levels_db)
        error_set(&context->status.error, NO_MEMORY_TEXT);
}

/* Returns whether there were any columns to be had. */
static bool track_columns(ringing_state *s, int64_t end, task_context *context)
{
    const column_span wanted = {s->column, MIN(end, s->column + MOST_COLUMNS)};
    const int64_t count = column_analyser_run(&s->analyser, &s->grid, wanted, s->levels_db, NULL, context);
    for (int64_t i = 0; i < count; i++, s->column++)
        ring_tracker_add(&s->tracker, s->levels_db + (size_t)i * s->analyser.height,
                         (double)wf_grid_centre(&s->grid, s->column) / s->tracker.rate);
    return count > 0;
}

static progress advance(void *state, const void *request, task_context *context)
{
    (void)request;
    ringing_state *s = state;
    const store_info *store = task_store(context);
    const bool is_live = store->format.stream && store->is_growing && context->range.to > store->end;
    const int64_t end = wf_grid_ready(&s->grid, s->tracker.size, MIN(context->range.to, store->end)),
                  before = s->column;
    if (is_live && (double)(end - s->column) * wf_grid_span(&s->grid) < LIVE_STEP_S * s->tracker.rate)
        return 0;
    bool may_go_on = true;
    while (s->column < end && may_go_on)
        may_go_on = track_columns(s, end, context) && seconds_now() < context->deadline;

    const bool is_done = s->column >= end;
    context->status.done = is_done ? 1 : (double)s->column / (double)end;
    const bool is_news =
        s->column > before && (s->tracker.list.count > 0 || !is_live || end - before > MOST_COLUMNS);
    return (is_news ? PROGRESS_CHANGED : 0) | (is_done ? 0 : PROGRESS_BUSY);
}

static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    (void)request, (void)context;
    *(ringing_list *)result = ((const ringing_state *)state)->tracker.list;
}

static void destroy(void *state)
{
    ringing_state *s = state;
    column_analyser_close(&s->analyser);
    free(s->levels_db);
}

const task_type ringing_task = {
    .request_size = sizeof(wf_mix),
    .state_size = sizeof(ringing_state),
    .result_size = sizeof(ringing_list),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
};
