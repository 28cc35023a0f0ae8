#include "recorder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio_writer.h"
#include "clock.h"
#include "file.h"
#include "thread_event.h"

#define POLL_S 0.1

enum { BUFFER_SECONDS = 30, BUFFER_SAMPLES = 1 << 26 };

struct recorder {
    input_format format;
    double began;
    ring ring;
    thread_event has_work, has_room;
    thread_handle thread;
    atomic_bool stopping, overrun, finished;

    mutex lock; /* It guards `published`. */
    recorder_status published;

    /* Only the recorder's thread uses the rest. */
    recorder_status status;
    audio_writer audio_writer;
    int64_t position; /* This many frames have passed since the start, including gaps that are in no file. */
};

/* Counts one more file and returns its name. A numbered name that is taken is passed over. */
static path next_file_name(recording *settings)
{
    const char *first = settings->name.text, *dot = extension(first);
    settings->part++;
    if (settings->part == 1)
        return settings->name;
    for (;; settings->part++) {
        const path name = path_of("%.*s-%03u%s", (int)(dot - first), first, settings->part, dot);
        if (!file_info_of(name.text).exists)
            return name;
    }
}

static bool begin_file(recorder *r)
{
    const path name = next_file_name(&r->status.recording);
    snprintf(r->status.file, sizeof r->status.file, "%.255s", base_name(name.text));
    return audio_writer_open(&r->audio_writer, name.text, r->format.rate, r->format.channels,
                             r->began + (double)r->position / r->format.rate, &r->status.error);
}

static void consume(recorder *r, chunk c)
{
    ring_consume(&r->ring, c);
    r->position += c.frames;
}

/* Writes as much of the chunk as belongs in one file. A long gap ends the file instead. */
static bool write_some(recorder *r, chunk c)
{
    audio_writer *writer = &r->audio_writer;
    const bool is_long_gap = !c.samples && (double)c.frames > LONG_GAP_S * r->format.rate;
    if (is_long_gap) {
        consume(r, c);
        return audio_writer_close(writer, &r->status.error);
    }
    if (!writer->sound) {
        if (!begin_file(r))
            return false;
    }
    const double split_s = r->status.recording.split_s;
    const int64_t file_frames = split_s > 0 ? MAX(llround(split_s * r->format.rate), 1) : INT64_MAX;
    c.frames = MIN(c.frames, file_frames - writer->frames);
    if (!audio_writer_write(writer, c, &r->status.error))
        return false;
    consume(r, c);
    if (writer->frames == file_frames)
        return audio_writer_close(writer, &r->status.error);
    return true;
}

static void publish(recorder *r)
{
    if (r->overrun && !has_error(&r->status.error))
        error_set(&r->status.error, "the disk was too slow, so %s has gaps; record to a faster one",
                  r->status.file);
    r->status.seconds = (double)r->position / r->format.rate;
    r->status.free_bytes = r->audio_writer.free_bytes;
    mutex_lock(&r->lock);
    r->published = r->status;
    mutex_unlock(&r->lock);
}

static void *record(void *argument)
{
    recorder *r = argument;
    bool ok = begin_file(r);
    while (ok) {
        publish(r);
        /* The flag is read first, because whatever was written before it was set is then in the ring. */
        const bool stopping = r->stopping;
        const chunk c = ring_peek(&r->ring);
        if (c.frames > 0)
            ok = write_some(r, c);
        else if (stopping)
            break;
        else
            thread_event_wait(&r->has_work, POLL_S);
        thread_event_signal(&r->has_room);
    }
    error_text closing_error;
    const bool is_closed = audio_writer_close(&r->audio_writer, &closing_error);
    if (!is_closed && !has_error(&r->status.error))
        r->status.error = closing_error;
    r->status.finished = true;
    publish(r);
    r->finished = true;
    thread_event_signal(&r->has_room);
    return NULL;
}

static void destroy(recorder *r)
{
    ring_free(&r->ring);
    thread_event_destroy(&r->has_work);
    thread_event_destroy(&r->has_room);
    mutex_destroy(&r->lock);
    free(r);
}

recorder *recorder_start(const recording *settings, const input_format *format)
{
    recorder *r = calloc(1, sizeof *r);
    if (!r)
        return NULL;
    r->format = *format;
    r->began = settings->began > 0 ? settings->began : seconds_since_1970();
    r->status.recording = r->published.recording = *settings;
    thread_event_init(&r->has_work);
    thread_event_init(&r->has_room);
    mutex_init(&r->lock);
    const int64_t capacity = MIN((int64_t)BUFFER_SECONDS * format->rate, BUFFER_SAMPLES / format->channels);
    bool ok = ring_init(&r->ring, format->channels, capacity);
    if (ok)
        ok = thread_start(&r->thread, record, r);
    if (!ok) {
        destroy(r);
        return NULL;
    }
    return r;
}

void recorder_write(recorder *r, chunk c)
{
    if (r->format.urgent || !c.samples) {
        if (!ring_offer(&r->ring, c))
            r->overrun = true;
        return;
    }
    while (c.frames > 0 && !r->finished) {
        const int64_t room = ring_room(&r->ring), frames = MIN(c.frames, room);
        ring_offer(&r->ring, (chunk){.samples = c.samples, .frames = frames});
        c = chunk_after(c, frames, r->format.channels);
        if (ring_room(&r->ring) == 0)
            thread_event_signal(&r->has_work);
        if (c.frames > 0)
            thread_event_wait(&r->has_room, POLL_S);
    }
}

static void write_tapped(void *context, chunk c)
{
    recorder_write(context, c);
}

audio_tap recorder_tap(recorder *r)
{
    return (audio_tap){.write = write_tapped, .context = r};
}

int64_t recorder_room(const recorder *r)
{
    return ring_room(&r->ring);
}

void recorder_stop(recorder *r)
{
    ring_flush(&r->ring);
    r->stopping = true;
    thread_event_signal(&r->has_work);
}

recorder_status recorder_status_of(recorder *r)
{
    mutex_lock(&r->lock);
    const recorder_status status = r->published;
    mutex_unlock(&r->lock);
    return status;
}

recorder_status recorder_close(recorder *r)
{
    recorder_stop(r);
    thread_join(r->thread);
    const recorder_status status = r->published;
    destroy(r);
    return status;
}
