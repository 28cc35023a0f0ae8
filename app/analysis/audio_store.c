#include "audio_store.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include "clock.h"
#include "text.h"

/* A stream's clock is set again when it is this far from the computer's. */
#define CLOCK_SLACK_S 0.25

static int64_t limit_of(const input_spec *source, const input_format *format)
{
    return source->to_s > 0 ? llround(source->to_s * format->rate) : INT64_MAX;
}

store_info store_info_of(uint32_t id, const input_spec *source, const input_format *format)
{
    const int64_t first = llround(source->from_s * format->rate);
    store_info info = {
        .id = id, .format = *format, .first = first, .end = first, .expected_end = -1, .is_growing = true};
    if (format->frames >= 0 && format->first + format->frames >= first)
        info.expected_end = MIN(format->first + format->frames, limit_of(source, format));
    return info;
}

int64_t store_info_end(const store_info *info)
{
    return MAX(info->end, info->expected_end);
}

static bool open_memory(audio_store *store, error_text *error)
{
    const store_info *info = &store->info;
    const input_format *format = &info->format;
    if (!info->is_one_pass) {
        store->envelope = calloc(1, sizeof *store->envelope);
        if (!store->envelope)
            return NO_MEMORY(error);
        envelope_begin(store->envelope, format->first, format->frames < 0 ? info->capacity : format->frames,
                       format->stream);
        if (format->frames > info->capacity)
            return true;
    }
    if (!audio_buffer_open(&store->buffer, format->channels, info->capacity, error))
        return false;
    audio_buffer_restart(&store->buffer, format->first);
    return true;
}

audio_store *audio_store_create(const store_info *info, const input_spec *source, event_queue *events,
                                error_text *error)
{
    assert(info->id != 0 && info->capacity > 0 && !(info->is_one_pass && info->format.stream));
    audio_store *store = malloc(sizeof *store);
    if (!store) {
        error_set(error, NO_MEMORY_TEXT);
        return NULL;
    }
    *store = (audio_store){
        .info = *info, .source = *source, .arrived = info->format.first, .events = events, .users = 1};
    if (!open_memory(store, error)) {
        audio_store_release(store);
        return NULL;
    }
    if (info->format.stream)
        audio_store_begin_input(store, &info->format);
    audio_store_update(store, true);
    return store;
}

audio_store *audio_store_retain(audio_store *store)
{
    store->users++;
    return store;
}

bool audio_store_grow(audio_store *store, int64_t capacity, error_text *error)
{
    assert(store->info.is_one_pass);
    if (capacity <= store->info.capacity)
        return true;
    if (!audio_buffer_resize(&store->buffer, capacity, error))
        return false;
    store->info.capacity = capacity;
    return true;
}

void audio_store_release(audio_store *store)
{
    if (!store)
        return;
    assert(store->users > 0);
    store->users--;
    if (store->users > 0)
        return;
    audio_buffer_close(&store->buffer);
    event_log_free(&store->log);
    free(store->envelope);
    free(store);
}

/* The event happens at the newest frame. */
static void post(audio_store *store, store_event event)
{
    event.store = store->info.id;
    event.frame = store->arrived;
    if (!store->info.is_one_pass)
        event_log_add(&store->log, &event);
    if (store->events)
        event_queue_post(store->events, &event);
}

static void set_clock(audio_store *store)
{
    post(store, (store_event){.kind = EVENT_CLOCK_SET, .clock_s = seconds_since_1970()});
}

void audio_store_begin_input(audio_store *store, const input_format *format)
{
    store_event began = {.kind = EVENT_INPUT_BEGAN, .source_key = input_source_key(format)};
    text_copy(began.input_name.text, sizeof began.input_name.text, format->name);
    post(store, began);
    set_clock(store);
    store->info.format = *format;
    store->is_halted = false;
}

void audio_store_check_clock(audio_store *store)
{
    const input_format *format = &store->info.format;
    if (!format->stream || store->is_halted)
        return;
    const double late_s = seconds_since_1970() -
                          event_log_clock(&store->log, (double)store->arrived / format->rate, format->rate);
    /* A pipe can deliver faster than real time, and its clock then just runs ahead. */
    if (late_s > CLOCK_SLACK_S || (late_s < -CLOCK_SLACK_S && format->urgent))
        set_clock(store);
}

/* The rest of a long gap would only push audio out of a stream's history. */
static bool is_gap_long_enough(const audio_store *store)
{
    const store_info *info = &store->info;
    const store_event *gap = event_log_find(&store->log, EVENT_GAP, store->arrived);
    if (!info->format.stream || !gap || gap->end != store->arrived)
        return false;
    return (double)(gap->end - gap->frame) >=
           fmin(LONG_GAP_S * info->format.rate, (double)info->capacity / 10);
}

void audio_store_append(audio_store *store, chunk c)
{
    const store_info *info = &store->info;
    if (!c.samples) {
        store->is_halted = is_gap_long_enough(store);
        const int64_t end = store->arrived + (store->is_halted ? 0 : c.frames);
        post(store, (store_event){.kind = EVENT_GAP, .end = end, .lost_frames = c.frames});
        if (store->is_halted)
            return;
    } else if (store->is_halted) {
        audio_store_begin_input(store, &info->format);
    }

    const bool is_whole_file = !info->format.stream && !info->is_one_pass;
    if (is_whole_file && store->arrived + c.frames - info->format.first > info->capacity)
        audio_buffer_close(&store->buffer);
    if (store->buffer.history)
        audio_buffer_append(&store->buffer, c);
    if (store->envelope)
        envelope_add(store->envelope, c, info->format.channels);
    store->arrived += c.frames;
    audio_store_update(store, true);
}

void audio_store_update(audio_store *store, bool is_growing)
{
    store_info *info = &store->info;
    info->is_growing = is_growing;
    if (info->format.stream) {
        info->first = wf_history_audio(store->buffer.history).first;
        info->end = store->arrived;
        event_log_forget(&store->log, info->first);
        return;
    }
    info->end = MAX(MIN(store->arrived, audio_store_limit(store)), info->first);
    if (!is_growing)
        info->expected_end = info->end;
    else if (info->expected_end < info->end)
        info->expected_end = -1;
}

int64_t audio_store_limit(const audio_store *store)
{
    return limit_of(&store->source, &store->info.format);
}

bool audio_store_check_length(const audio_store *store, error_text *error)
{
    if (store->info.end > store->info.first)
        return true;
    if (store->arrived == 0)
        return FAILED(error, "it holds no audio; check what wrote it");
    return FAILED(error, "--time selects none of its %.6g s; choose another part",
                  (double)store->arrived / store->info.format.rate);
}

double audio_store_bytes(const audio_store *store)
{
    int64_t frames = store->paged_frames;
    if (store->buffer.history) {
        const wf_audio audio = wf_history_audio(store->buffer.history);
        frames += audio.end - audio.first;
    }
    return (double)frames * store->info.format.channels * sizeof(float);
}

void audio_store_overview(const audio_store *store, store_overview *overview)
{
    const store_info *info = &store->info;
    const int64_t frames = store_info_end(info) - info->first;
    overview->from_s = (double)info->first / info->format.rate;
    overview->to_s = (double)store_info_end(info) / info->format.rate;
    for (int64_t i = 0; i < OVERVIEW_POINTS; i++)
        overview->peaks[i] = envelope_peak(store->envelope, info->first + frames * i / OVERVIEW_POINTS,
                                           info->first + frames * (i + 1) / OVERVIEW_POINTS + 1);
}
