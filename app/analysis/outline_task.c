#include "outline_task.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"

/* There is room for this many times the least number of slots. */
enum { ROOM = 3, PIECE_SAMPLES = 1 << 17 };

typedef struct {
    outline_result outline;
    size_t capacity;
    int64_t position;
} outline_state;

outline_slot outline_join(outline_slot a, outline_slot b)
{
    if (a.count == 0 || b.count == 0)
        return a.count == 0 ? b : a;
    return (outline_slot){.low = MIN(a.low, b.low),
                          .high = MAX(a.high, b.high),
                          .squares = a.squares + b.squares,
                          .count = a.count + b.count};
}

static int64_t reader_frames(const void *request, const store_info *store)
{
    (void)request;
    return PIECE_SAMPLES / store->format.channels;
}

static void create(void *state, const void *request, task_context *context)
{
    outline_state *s = state;
    const outline_request *wanted = request;
    const store_info *store = task_store(context);
    outline_result *o = &s->outline;
    s->position = MAX(context->range.from, store->first);
    s->capacity = (size_t)ROOM * wanted->least_slots;
    o->lanes = wf_mix_lanes(wanted->mix, store->format.channels);
    o->slot_frames = MAX(wanted->span / wanted->least_slots, 1);
    o->first_slot = s->position / o->slot_frames;
    o->slots = calloc(s->capacity * o->lanes, sizeof *o->slots);
    if (!o->slots)
        error_set(&context->status.error, NO_MEMORY_TEXT);
}

/* A stream forgets its oldest slots. Anything else gets slots that are twice as long. */
static void make_room(outline_state *s, bool is_stream)
{
    outline_result *o = &s->outline;
    const size_t lanes = o->lanes, old_count = o->count;
    if (is_stream) {
        const size_t dropped = s->capacity / ROOM / 2;
        o->count -= dropped;
        o->first_slot += (int64_t)dropped;
        memmove(o->slots, o->slots + dropped * lanes, o->count * lanes * sizeof *o->slots);
    } else {
        const size_t odd = (size_t)(o->first_slot % 2);
        for (size_t i = lanes; i < old_count * lanes; i++) {
            const size_t place = i / lanes + odd;
            outline_slot *into = &o->slots[place / 2 * lanes + i % lanes];
            *into = place % 2 ? outline_join(*into, o->slots[i]) : o->slots[i];
        }
        o->count = (old_count + odd + 1) / 2;
        o->first_slot /= 2;
        o->slot_frames *= 2;
    }
    memset(o->slots + o->count * lanes, 0, (old_count - o->count) * lanes * sizeof *o->slots);
}

static outline_slot measure_run(const float *frames, int64_t count, uint32_t channels, wf_mix mix)
{
    outline_slot slot = {.low = INFINITY, .high = -INFINITY, .count = (float)count};
    for (int64_t i = 0; i < count; i++) {
        const float sample = wf_mix_sample(mix, frames + i * channels, channels);
        slot.low = MIN(slot.low, sample);
        slot.high = MAX(slot.high, sample);
        slot.squares += sample * sample;
    }
    return slot;
}

/* Adds audio that lies within the last slot. */
static void add_to_slot(outline_result *o, chunk c, uint32_t channels, wf_mix mix)
{
    outline_slot *slots = o->slots + (o->count - 1) * o->lanes;
    if (!wf_mix_keeps_channels(mix)) {
        *slots = outline_join(*slots, measure_run(c.samples, c.frames, channels, mix));
        return;
    }
    for (uint32_t channel = 0; channel < channels; channel++) {
        outline_slot *slot = &slots[channel % o->lanes];
        *slot = outline_join(*slot,
                             measure_run(c.samples, c.frames, channels, (wf_mix){WF_MIX_CHANNEL, channel}));
    }
}

static void add_chunk(outline_state *s, chunk c, const store_info *store, wf_mix mix)
{
    outline_result *o = &s->outline;
    while (c.frames > 0) {
        if (o->count == s->capacity)
            make_room(s, store->format.stream);
        const int64_t slot = s->position / o->slot_frames,
                      frames = MIN(c.frames, (slot + 1) * o->slot_frames - s->position);
        o->count = (size_t)(slot - o->first_slot) + 1;
        if (c.samples)
            add_to_slot(o, (chunk){.samples = c.samples, .frames = frames}, store->format.channels, mix);
        c = chunk_after(c, frames, store->format.channels);
        s->position += frames;
    }
}

/* Returns false if no more audio can be had now. */
static bool step(outline_state *s, const outline_request *request, int64_t end, task_context *context)
{
    const store_info *store = task_store(context);
    const int64_t to = MIN(end, s->position + reader_frames(request, store));
    const wf_audio audio = store_reader_fetch(context->reader, s->position, to, context->deadline);
    if (!task_check_reader(context) || (audio.end <= s->position && !context->reader->has_ended))
        return false;
    chunk c = {.frames = to - s->position};
    if (s->position < audio.first) {
        c.frames = MIN(c.frames, audio.first - s->position);
    } else if (s->position < audio.end) {
        c.frames = MIN(c.frames, audio.end - s->position);
        c.samples = wf_audio_run(&audio, s->position, &c.frames);
        c = gap_list_cut(store_reader_gaps(context->reader), s->position, c);
    }
    add_chunk(s, c, store, request->mix);
    return true;
}

static progress advance(void *state, const void *request, task_context *context)
{
    outline_state *s = state;
    const store_info *store = task_store(context);
    const int64_t from = MAX(context->range.from, store->first), end = MIN(context->range.to, store->end),
                  before = s->position;
    bool may_go_on = true;
    while (s->position < end && may_go_on)
        may_go_on = step(s, request, end, context) && seconds_now() < context->deadline;
    const bool is_done = s->position >= end;
    context->status.done = is_done ? 1 : fmax((double)(s->position - from) / (double)(end - from), 0);
    return (s->position > before ? PROGRESS_CHANGED : 0) | (is_done ? 0 : PROGRESS_BUSY);
}

static void free_result(void *result)
{
    free(((outline_result *)result)->slots);
}

static void hand_over(void *state, const void *request, task_context *context, void *result)
{
    (void)request;
    const outline_state *s = state;
    outline_result *out = result;
    outline_slot *slots = realloc(out->slots, s->capacity * s->outline.lanes * sizeof *slots);
    if (!slots) {
        out->lanes = 0;
        error_set(&context->status.error, NO_MEMORY_TEXT);
        return;
    }
    *out = s->outline;
    out->slots = memcpy(slots, s->outline.slots, out->count * out->lanes * sizeof *slots);
}

static void destroy(void *state)
{
    free_result(&((outline_state *)state)->outline);
}

const task_type outline_task = {
    .request_size = sizeof(outline_request),
    .state_size = sizeof(outline_state),
    .result_size = sizeof(outline_result),
    .reader_frames = reader_frames,
    .create = create,
    .advance = advance,
    .result = hand_over,
    .destroy = destroy,
    .free_result = free_result,
};
