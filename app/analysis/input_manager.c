#include "input_manager.h"

#include <math.h>

#include "clock.h"
#include "interrupt.h"

/* If two inputs are no further apart than this, a recording goes on in the same file. */
#define SEAMLESS_S 0.5

enum { PULL_SAMPLES = 1 << 18 };

void input_manager_init(input_manager *manager, const input_request *first, input *opened, double duration_s)
{
    *manager = (input_manager){.remaining_s = duration_s > 0 ? duration_s : (double)INFINITY,
                               .feed.input = opened,
                               .report.spec = first->spec};
    if (opened)
        manager->serial = manager->report.serial = first->serial;
}

static int64_t pull_once(input_manager *manager, int64_t most, wf_meter *meters)
{
    const int64_t frames = input_feed_pull(&manager->feed, most, manager->stores.current, meters);
    manager->remaining_s -= (double)frames / manager->report.format.rate;
    return frames;
}

/* A recorder can be ahead of the store, which takes the rest so that the totals count all that was recorded.
 */
static void catch_up_with_recorder(input_manager *manager)
{
    if (!manager->recording.recorder || manager->report.state != INPUT_RUNNING)
        return;
    input_end_at_tap(manager->feed.input);
    pull_once(manager, INT32_MAX, NULL);
    manager->report.totals = manager->feed.totals;
}

/* `opened` is NULL if the input has yet to be started. The last input is closed first, since it may be the
 * same device. */
static void change_input(input_manager *manager, const input_spec *spec, input *opened)
{
    input_report *report = &manager->report;
    catch_up_with_recorder(manager);
    input_close(manager->feed.input);
    manager->feed.input = opened;
    if (!opened && spec->kind != INPUT_NONE)
        manager->feed.input = input_start(spec);

    report->serial = manager->serial;
    report->spec = *spec;
    report->format = (input_format){0};
    report->is_lost = false;
    *report->error.text = '\0';
    report->state = INPUT_OPENING;
    if (spec->kind == INPUT_NONE) {
        report->state = INPUT_ENDED;
    } else if (!manager->feed.input) {
        report->state = INPUT_FAILED;
        error_set(&report->error, NO_MEMORY_TEXT);
    }
}

/* A file takes over only once it has opened, so that dropping the wrong one stops nothing. */
static void follow_request(input_manager *manager, const input_request *request)
{
    input_report *report = &manager->report;
    if (request->serial != manager->serial) {
        manager->serial = request->serial;
        input_close(manager->opening_file);
        manager->opening_file = NULL;
        if (request->spec.kind == INPUT_FILE && report->serial != 0)
            manager->opening_file = input_start(&request->spec);
        if (!manager->opening_file)
            change_input(manager, &request->spec, NULL);
    }

    input *file = manager->opening_file;
    if (!file || input_state_of(file) == INPUT_OPENING)
        return;
    manager->opening_file = NULL;
    if (input_format_of(file)) {
        change_input(manager, &request->spec, file);
        return;
    }
    error_set(&report->refusal, "Not opened: %s: %s", base_name(request->spec.path), input_error(file));
    report->serial = manager->serial;
    report->refusals++;
    input_close(file);
}

static bool continues_stream(const audio_store *store, const input_format *format)
{
    if (!store)
        return false;
    const input_format *last = &store->info.format;
    return format->stream && last->stream && format->rate == last->rate && format->channels == last->channels;
}

/* A stream in the same format goes on in the same store. */
static bool begin_input(input_manager *manager, const input_format *format)
{
    input_report *report = &manager->report;
    const bool continues = continues_stream(manager->stores.current, format);
    if (!continues || report->spec.kind != manager->last_kind ||
        seconds_now() - manager->pulled_s > SEAMLESS_S)
        record_control_end_file(&manager->recording, manager->feed.input);
    manager->last_kind = report->spec.kind;
    report->format = *format;

    input_spec source = report->spec;
    if (isfinite(manager->remaining_s)) {
        const int64_t frames = MAX(llround(manager->remaining_s * format->rate) - format->first, 1);
        input_end_after(manager->feed.input, frames);
        report->format.frames = MIN(format->frames, frames);
        source.duration_s = manager->remaining_s;
    }
    if (!continues)
        return store_list_add(&manager->stores, &source, &report->format, &report->error);
    audio_store_begin_input(manager->stores.current, format);
    return true;
}

static void clear_history(input_manager *manager)
{
    input_report *report = &manager->report;
    store_list_forget_streams(&manager->stores);
    if (report->state != INPUT_RUNNING || manager->stores.current)
        return;
    if (!store_list_add(&manager->stores, &report->spec, &report->format, &report->error))
        report->state = INPUT_FAILED;
}

/* An input that can wait does so for a slow disk. */
static int64_t most_to_pull(const input_manager *manager)
{
    const input_format *format = &manager->report.format;
    const int64_t most = PULL_SAMPLES / format->channels;
    if (!manager->recording.recorder || format->urgent)
        return most;
    const int64_t room = recorder_room(manager->recording.recorder);
    return MIN(most, room);
}

static void pull(input_manager *manager, wf_meter *meters, double deadline)
{
    input_report *report = &manager->report;
    audio_store *store = manager->stores.current;
    const int64_t before = store->arrived;
    int64_t frames;
    do {
        frames = pull_once(manager, most_to_pull(manager), meters);
    } while (frames > 0 && (report->format.urgent || seconds_now() < deadline));
    if (store->arrived > before)
        audio_store_check_clock(store);

    manager->pulled_s = seconds_now();
    report->is_lost = input_is_lost(manager->feed.input, &report->absence);
    if (interrupted())
        input_end_at_tap(manager->feed.input);
}

static void notice_end(input_manager *manager)
{
    input_report *report = &manager->report;
    if (report->state > INPUT_RUNNING)
        return;
    const input_state state = input_state_of(manager->feed.input);
    if (state != INPUT_FAILED && !(state == INPUT_ENDED && report->state == INPUT_RUNNING))
        return;

    report->state = state;
    error_set(&report->error, "%s", input_error(manager->feed.input));
    const bool is_whole_file = state == INPUT_ENDED && !report->format.stream && !interrupted();
    if (is_whole_file && !audio_store_check_length(manager->stores.current, &report->error))
        report->state = INPUT_FAILED;
    if (has_error(&report->error) && report->spec.kind == INPUT_FILE)
        error_set(&report->error, "%s: %s", report->format.name, report->error.text);
}

static void update_report(input_manager *manager)
{
    input_report *report = &manager->report;
    audio_store *store = manager->stores.current;
    report->store = (store_info){0};
    if (store) {
        audio_store_update(store, report->state == INPUT_RUNNING);
        report->store = store->info;
    }
    const bool has_ended = report->state > INPUT_RUNNING && report->format.rate > 0;
    report->is_over = interrupted() || (isfinite(manager->remaining_s) && has_ended);
    report->totals = manager->feed.totals;
    report->earlier_count = store_list_summarise(&manager->stores, report->earlier);
}

progress input_manager_advance(input_manager *manager, const input_request *request,
                               const record_request *record, wf_meter *meters, double deadline)
{
    input_report *report = &manager->report;
    const int64_t last_end = report->store.end;
    const input_state last_state = report->state;
    const bool was_lost = report->is_lost;

    follow_request(manager, request);
    report->is_waiting_for_card = false;
    if (report->state == INPUT_OPENING) {
        const input_format *format = input_format_of(manager->feed.input);
        report->is_waiting_for_card = input_is_waiting_for_card(manager->feed.input, &report->absence);
        if (format)
            report->state = begin_input(manager, format) ? INPUT_RUNNING : INPUT_FAILED;
    }
    if (request->clear_serial != manager->clear_serial)
        clear_history(manager);
    manager->clear_serial = request->clear_serial;

    record_control_advance(&manager->recording, record, manager->feed.input, report->state, &report->format);
    if (report->state == INPUT_RUNNING)
        pull(manager, meters, deadline);
    notice_end(manager);
    if (report->state > INPUT_RUNNING) { /* The device is let go, and the audio that it gave stays. */
        input_close(manager->feed.input);
        manager->feed.input = NULL;
    }
    store_list_trim(&manager->stores, DEFAULT_HISTORY_BYTES);
    update_report(manager);

    progress made = 0;
    if (report->store.end != last_end || report->state != last_state || report->is_lost != was_lost ||
        report->is_over)
        made |= PROGRESS_CHANGED;
    if (manager->opening_file || (report->state == INPUT_RUNNING && !report->format.stream))
        made |= PROGRESS_BUSY;
    return made;
}

void input_manager_stop(input_manager *manager)
{
    catch_up_with_recorder(manager);
    record_control_close(&manager->recording, manager->feed.input);
    input_close(manager->opening_file);
    input_close(manager->feed.input);
    manager->opening_file = manager->feed.input = NULL;
}
