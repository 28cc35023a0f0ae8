#include "pass.h"

#include <assert.h>
#include <math.h>

#include "clock.h"
#include "devices/capture_format.h"
#include "engine.h"
#include "interrupt.h"
#include "pages.h"
#include "progress_bar.h"

enum { STRIDE_SAMPLES = 1 << 19, STORE_ID = 1 };

/* A GPU takes about 0.4 s to start and stop, so it is only worth it with more analysis than that to come. */
#define WORTH_A_GPU_S 0.5
#define TELLING_S 0.1 /* Less analysis than this says little about the rest. */

static void remark_on_device(const batch_pass *pass)
{
    error_text remark;
    if (capture_format_remark(&pass->format, &remark))
        print_diagnostic("note: %s", remark.text);
    if (pass->input.wants_ultrasound && capture_format_lacks_ultrasound(&pass->format, &remark))
        print_diagnostic("warning: %s", remark.text);
}

bool pass_open(batch_pass *pass, error_text *error)
{
    assert(!pass->is_open);
    pass->is_open = true;
    pass->has_ended = false;
    task_list_init(&pass->tasks);
    pass->feed = (input_feed){.input = input_start(&pass->input)};
    if (!pass->feed.input)
        return NO_MEMORY(error);
    if (!input_await(pass->feed.input, error))
        return false;
    pass->format = *input_format_of(pass->feed.input);
    pass->worker->is_on_stream = pass->format.stream;
    if (pass->input.kind == INPUT_DEVICE)
        remark_on_device(pass);

    /* Tasks treat a stream that goes by once as they do a file. */
    pass->store = store_info_of(STORE_ID, &pass->input, &pass->format);
    pass->store.format.stream = false;
    pass->store.is_one_pass = true;
    pass->began_s = pass->busy_s = 0;
    return settings_suit_format(pass->settings, &pass->format, error);
}

audio_range pass_range(const batch_pass *pass)
{
    return (audio_range){.store = pass->store.id, .from = pass->store.first, .to = INT64_MAX};
}

static int64_t choose_stride(const batch_pass *pass)
{
    const int64_t window = pass->input.window_frames;
    const int64_t stride = MAX(STRIDE_SAMPLES / pass->format.channels, 4 * window);
    if (!pass->format.urgent)
        return stride;
    /* The analysis of one stride must not take longer than the input can wait. */
    return MIN(stride, MAX(pass->format.rate, window));
}

static bool start_recording(batch_pass *pass, error_text *error)
{
    const settings *s = pass->settings;
    if (!s->record || pass->has_recorded)
        return true;
    pass->has_recorded = true;
    pass->recorder =
        recorder_start(&(recording){.name = path_of("%s", s->record), .split_s = s->split_s}, &pass->format);
    if (!pass->recorder)
        return NO_MEMORY(error);
    input_set_tap(pass->feed.input, recorder_tap(pass->recorder));
    return true;
}

/* The store holds one stride, and as much before it as any task has to see. */
static bool size_store(batch_pass *pass, error_text *error)
{
    store_info *info = &pass->store;
    pass->stride = choose_stride(pass);
    const int64_t capacity = task_list_reader_frames(&pass->tasks, info) + pass->stride;
    if (capacity <= info->capacity)
        return true;
    if (!fits_in_memory((double)capacity * info->format.channels * sizeof(float), error))
        return false;
    info->capacity = capacity;
    if (pass->stores.current)
        return audio_store_grow(pass->stores.current, capacity, error);
    pass->stores.current = audio_store_create(info, &pass->input, NULL, error);
    return pass->stores.current && start_recording(pass, error);
}

static void finish_recording(batch_pass *pass)
{
    if (!pass->recorder)
        return;
    input_set_tap(pass->feed.input, (audio_tap){0});
    const recorder_status status = recorder_close(pass->recorder);
    pass->recorder = NULL;
    if (has_error(&status.error))
        pass->failure = status.error;
}

static bool conclude(batch_pass *pass, error_text *error)
{
    input *in = pass->feed.input;
    audio_store *store = pass->stores.current;
    const bool has_failed = input_state_of(in) == INPUT_FAILED;
    pass->has_ended = true;
    audio_store_update(store, false);
    error_set(has_failed ? &pass->failure : &pass->warning, "%s", input_error(in));
    if (pass->is_lost)
        error_set(&pass->failure, STILL_LOST, pass->format.name);
    finish_recording(pass);
    if (has_failed && (!pass->format.stream || store->info.end <= store->info.first))
        return FAILED(error, "%s", input_error(in));
    return audio_store_check_length(store, error);
}

static void notice_loss(batch_pass *pass)
{
    error_text loss;
    const bool is_lost = input_is_lost(pass->feed.input, &loss);
    if (is_lost && !pass->is_lost)
        print_diagnostic("warning: %s", loss.text);
    pass->is_lost = is_lost;
}

static void show_progress(batch_pass *pass)
{
    const input_format *format = &pass->format;
    const double frames = (double)(pass->stores.current->arrived - format->first);
    const double share = format->frames > 0 ? frames / (double)format->frames : 0;
    const double done = CLAMP(share, pass->progress, 1);
    progress_bar_add(done - pass->progress, frames / format->rate);
    pass->progress = done;
}

/* A stream ends early on an interrupt, or if its recording has failed. */
static bool should_end_stream(const batch_pass *pass)
{
    if (!pass->format.stream)
        return false;
    return interrupted() || (pass->recorder && recorder_status_of(pass->recorder).finished);
}

static bool pull(batch_pass *pass, error_text *error)
{
    input *in = pass->feed.input;
    for (int64_t moved = 0; moved < pass->stride && input_state_of(in) == INPUT_RUNNING;) {
        if (interrupted() && !pass->format.stream)
            return engine_failed(WF_CANCELLED, error);
        const int64_t more = input_feed_pull(&pass->feed, pass->stride - moved, pass->stores.current, NULL);
        moved += more;
        notice_loss(pass);
        if (should_end_stream(pass))
            input_end_at_tap(in);
        else if (more == 0)
            input_wait(in);
        show_progress(pass);
    }
    return input_state_of(in) == INPUT_RUNNING || conclude(pass, error);
}

/* Of an unknown length, as much again is expected. If decoding or the disk sets the pace, a GPU would not
 * help. */
static bool is_worth_a_gpu(const batch_pass *pass, double now)
{
    const store_info *store = &pass->store;
    const double done = (double)(store->end - store->first);
    const double left = store->expected_end < 0 ? done : (double)(store->expected_end - store->end);
    const bool sets_the_pace = pass->busy_s > fmax(TELLING_S, 0.5 * (now - pass->began_s));
    return sets_the_pace && pass->busy_s * left > WORTH_A_GPU_S * done;
}

bool pass_run_tasks(batch_pass *pass, error_text *error)
{
    batch_worker *worker = pass->worker;
    const double before = seconds_now();
    task_list_advance(&pass->tasks, worker->engine, &pass->stores, (double)INFINITY);
    const double now = seconds_now();
    if (pass->began_s == 0) /* The first run makes the plans, which says nothing about the rest. */
        pass->began_s = now;
    else
        pass->busy_s += now - before;
    if (pass->gains_from_gpu && worker->may_start_gpu && is_worth_a_gpu(pass, now))
        wf_engine_accelerate(worker->engine);
    return task_list_check(&pass->tasks, error);
}

bool pass_advance(batch_pass *pass, error_text *error)
{
    assert(pass->is_open && !pass->has_ended);
    if (!size_store(pass, error))
        return false;
    if (!pull(pass, error))
        return false;
    pass->store = pass->stores.current->info;
    return pass_run_tasks(pass, error);
}

bool pass_collect(batch_pass *pass, error_text *error)
{
    task_list_publish(&pass->tasks);
    task_list_collect(&pass->tasks);
    return task_list_check(&pass->tasks, error);
}

static void release_audio(batch_pass *pass)
{
    finish_recording(pass);
    task_list_stop(&pass->tasks);
    input_close(pass->feed.input);
    pass->feed.input = NULL;
    store_list_free(&pass->stores);
}

bool pass_finish(batch_pass *pass, error_text *error)
{
    while (!pass->has_ended)
        if (!pass_advance(pass, error))
            return false;
    const bool ok = pass_collect(pass, error);
    release_audio(pass);
    return ok;
}

void pass_close(batch_pass *pass)
{
    if (!pass->is_open)
        return;
    release_audio(pass);
    task_list_destroy(&pass->tasks);
    pass->is_open = false;
}
