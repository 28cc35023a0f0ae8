#include "focus_task.h"

#include <stdlib.h>

#include "excerpts.h"

/* A range of up to this many samples is short. */
enum { WHOLE_SAMPLES = 1 << 21 };
enum { EXCERPTS = 8, EXCERPT_FRAMES = 2 * FOCUS_SAMPLES / EXCERPTS };

typedef struct {
    excerpts joined;
    int64_t taken; /* This many excerpts have been read. */
    focus_result result;
} focus_state;

static int64_t most_whole_frames(const store_info *store)
{
    return MAX(WHOLE_SAMPLES / store->format.channels, EXCERPT_FRAMES);
}

static bool can_seek(const store_info *store)
{
    return store->format.seekable && !store->format.stream && store->expected_end >= 0;
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    (void)request;
    const bool is_long = store->expected_end - store->first > most_whole_frames(store);
    return store->is_one_pass && can_seek(store) && is_long ? EXCERPT_FRAMES : most_whole_frames(store);
}

/* Returns whether the task has to wait for more of the span. */
static bool fetch(task_context *context, frame_span span, wf_audio *audio)
{
    *audio = store_reader_fetch(context->reader, span.from, span.to, context->deadline);
    return !task_check_reader(context) || (audio->end < span.to && !context->reader->has_ended);
}

static progress finish(focus_state *f, wf_status status, task_context *context)
{
    f->result.is_found = task_check(context, status);
    context->status.done = 1;
    store_reader_rest(context->reader);
    free(f->joined.samples);
    f->joined = (excerpts){0};
    return PROGRESS_CHANGED;
}

static progress look_at_start(focus_state *f, frame_span span, const focus_request *request,
                              task_context *context)
{
    const store_info *store = task_store(context);
    const frame_span start = {span.from, MIN(span.to, span.from + most_whole_frames(store))};
    wf_audio audio;
    if (fetch(context, start, &audio))
        return PROGRESS_BUSY;
    const frame_span held = {MAX(start.from, audio.first), MIN(start.to, audio.end)};
    int64_t frames_in_view = span.to - span.from;
    if (span.to == INT64_MAX) /* Of an unknown length, as much again is expected. */
        frames_in_view = 2 * (held.to - held.from);
    else if (start.to == span.to)
        frames_in_view = held.to - held.from;
    return finish(f, focus_on(&audio, held, frames_in_view, request, &f->result.found), context);
}

static progress look_at_excerpts(focus_state *f, frame_span span, const focus_request *request,
                                 task_context *context)
{
    const int64_t frames = span.to - span.from, length = MIN(EXCERPT_FRAMES, frames / EXCERPTS);
    if (!f->joined.samples)
        f->joined.samples = malloc((size_t)EXCERPTS * EXCERPT_FRAMES * sizeof *f->joined.samples);
    if (!f->joined.samples) {
        error_set(&context->status.error, NO_MEMORY_TEXT);
        return 0;
    }
    for (; f->taken < EXCERPTS; f->taken++) {
        const int64_t from = span.from + frames * (2 * f->taken + 1) / EXCERPTS / 2 - length / 2;
        const frame_span excerpt = {from, from + length};
        wf_audio audio;
        if (fetch(context, excerpt, &audio))
            return PROGRESS_BUSY;
        excerpts_add(&f->joined, &audio, request->mix, excerpt);
    }

    const wf_audio joined = wf_audio_of(f->joined.samples, f->joined.count, 1);
    focus_request of_one_channel = *request;
    of_one_channel.mix = (wf_mix){.kind = WF_MIX_ALL};
    return finish(f,
                  focus_on(&joined, (frame_span){0, joined.end}, frames, &of_one_channel, &f->result.found),
                  context);
}

static progress advance(void *state, const void *request, task_context *context)
{
    focus_state *f = state;
    const store_info *store = task_store(context);
    if (f->result.is_found || !context->is_shown)
        return 0;
    context->status.done = 0;
    frame_span span = {MAX(context->range.from, store->first), context->range.to};
    if (!store->is_growing || store->expected_end >= 0)
        span.to = MIN(span.to, store_info_end(store));

    const bool is_long = span.to - span.from > most_whole_frames(store);
    context->reader->insists_on_file = false;
    const bool is_in_memory = store_reader_is_random_access(context->reader) && span.to <= store->end;
    if (!is_long || !(is_in_memory || can_seek(store)))
        return look_at_start(f, span, request, context);
    context->reader->insists_on_file = !is_in_memory;
    return look_at_excerpts(f, span, request, context);
}

static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    (void)request, (void)context;
    *(focus_result *)result = ((const focus_state *)state)->result;
}

static void destroy(void *state)
{
    free(((focus_state *)state)->joined.samples);
}

const task_type focus_task = {
    .request_size = sizeof(focus_request),
    .state_size = sizeof(focus_state),
    .result_size = sizeof(focus_result),
    .reader_frames = reader_frames,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
};
