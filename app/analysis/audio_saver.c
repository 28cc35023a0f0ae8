#include "audio_saver.h"

#include "file.h"

#include <stdio.h>

enum { READ_SAMPLES = 1 << 20 };

static bool begin(audio_saver *saver, const save_request *request, audio_store *store)
{
    audio_range *range = &saver->range;
    saver->serial = request->serial;
    *range = request->range;
    *saver->report.error.text = '\0';
    if (store) {
        range->from = saver->position = MAX(range->from, store->info.first);
        range->to = MIN(range->to, store->info.format.stream ? store->info.end : audio_store_limit(store));
    }
    if (!store || range->from >= range->to)
        return FAILED(&saver->report.error, "that audio has left the history, so nothing was saved");

    input_format format = store->info.format;
    format.urgent = false;
    const double began = event_log_clock(&store->log, (double)range->from / format.rate, format.rate);
    saver->recorder = recorder_start(&(recording){.name = request->name, .began = began}, &format);
    if (!saver->recorder)
        return NO_MEMORY(&saver->report.error);
    saver->reader = store_reader_of(store, READ_SAMPLES / format.channels);
    /* A file that is still loading never will be if another input is opened. */
    saver->reader.insists_on_file = !format.stream && store->info.is_growing;
    return true;
}

static void copy(audio_saver *saver)
{
    audio_range *range = &saver->range;
    for (int64_t room = recorder_room(saver->recorder); room > 0 && saver->position < range->to;) {
        const int64_t most = MIN(MIN(room, range->to - saver->position), saver->reader.capacity);
        const chunk c = store_reader_take(&saver->reader, saver->position, most);
        if (c.frames == 0) {
            if (saver->reader.has_ended)
                range->to = saver->position;
            break;
        }
        recorder_write(saver->recorder, c);
        saver->position += c.frames;
        room -= c.frames;
    }
    const int64_t end = MAX(MIN(range->to, store_info_end(&saver->reader.store->info)), saver->position + 1);
    saver->report.done = (double)(saver->position - range->from) / (double)(end - range->from);
    if (saver->position == range->to || has_error(&saver->reader.error))
        recorder_stop(saver->recorder);
}

static void finish(audio_saver *saver)
{
    const recorder_status status = recorder_close(saver->recorder);
    const error_text *cause = &saver->reader.error;
    saver->report.seconds = status.seconds;
    saver->report.error = status.error;
    if (has_error(cause) && saver->position > saver->range.from) {
        error_set(&saver->report.error, "%s is incomplete: %s", status.file, cause->text);
    } else if (has_error(cause)) {
        error_set(&saver->report.error, "nothing was saved: %s", cause->text);
        if (*status.file && !has_error(&status.error)) /* The recorder has made a file without audio. */
            file_remove(status.recording.name.text);
    }
    saver->recorder = NULL;
    store_reader_close(&saver->reader);
}

progress audio_saver_advance(audio_saver *saver, const save_request *request, const store_list *stores)
{
    if (!saver->recorder && request->serial == saver->report.serial)
        return 0;
    if (!saver->recorder)
        begin(saver, request, store_list_find(stores, request->range.store));
    if (saver->recorder) {
        copy(saver);
        if (!recorder_status_of(saver->recorder).finished)
            return PROGRESS_CHANGED | PROGRESS_BUSY;
        finish(saver);
    }
    saver->report.serial = saver->serial;
    return PROGRESS_CHANGED;
}
