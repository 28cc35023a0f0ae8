#include "recorder.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "audio_writer.h"
#include "clock.h"
#include "file.h"
#include "thread_event.h"

enum { BUFFER_SECONDS = 30, BUFFER_SAMPLES = 1 << 26 };

struct recorder {
    input_format format;
    double began;
    ring ring;
    thread_event work, room;
    thread_handle thread;
    atomic_bool stopping, overrun, finished;

    mutex lock;
    recorder_status published;

    /* The thread's own. */
    recorder_status status;
    audio_writer audio_writer;
    int64_t position; /* frames since it began, in files or not */
};

static bool begin_file(recorder *r)
{
    recording *rec = &r->status.recording;
    const char *dot = extension(rec->name.text);
    path name = rec->name;
    while (rec->part++ > 0) {
        name = path_of("%.*s-%03u%s", (int)(dot - rec->name.text), rec->name.text, rec->part, dot);
        if (!file_info_of(name.text).exists)
            break;
    }
    snprintf(r->status.file, sizeof r->status.file, "%.255s", base_name(name.text));
    return audio_writer_open(&r->audio_writer, name.text, r->format.rate, r->format.channels,
                             r->began + (double)r->position / r->format.rate, &r->status.error);
}

/* Writes as much of the chunk as belongs in one file. */
static bool write_some(recorder *r, chunk c)
{
    const double split_s = r->status.recording.split_s;
    const int64_t most = split_s > 0 ? MAX(llround(split_s * r->format.rate), 1) : INT64_MAX;
    const bool long_gap = !c.samples && (double)c.frames > LONG_GAP_S * r->format.rate;
    if (!long_gap) {
        if (!r->audio_writer.sound && !begin_file(r))
            return false;
        c.frames = MIN(c.frames, most - r->audio_writer.frames);
        if (!audio_writer_write(&r->audio_writer, c, &r->status.error))
            return false;
    }
    ring_consume(&r->ring, c);
    r->position += c.frames;
    return (!long_gap && r->audio_writer.frames < most) ||
           audio_writer_close(&r->audio_writer, &r->status.error);
}

static void publish(recorder *r)
{
    if (r->overrun && !*r->status.error.text)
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
    for (bool ok = begin_file(r); ok; thread_event_signal(&r->room)) {
        publish(r);
        const bool stopping =
            r->stopping; /* read first: whatever was written before it is then in the ring */
        const chunk c = ring_peek(&r->ring);
        if (c.frames > 0)
            ok = write_some(r, c);
        else if (stopping)
            break;
        else
            thread_event_wait(&r->work, 0.1);
    }
    audio_writer_close(&r->audio_writer, *r->status.error.text ? &(error_text){0} : &r->status.error);
    r->status.finished = true;
    publish(r);
    r->finished = true;
    thread_event_signal(&r->room);
    return NULL;
}

static void destroy(recorder *r)
{
    ring_free(&r->ring);
    thread_event_destroy(&r->work);
    thread_event_destroy(&r->room);
    mutex_destroy(&r->lock);
    free(r);
}

recorder *recorder_start(const recording *rec, const input_format *format)
{
    recorder *r = calloc(1, sizeof *r);
    if (!r)
        return NULL;
    r->format = *format;
    r->began = rec->began > 0 ? rec->began : seconds_since_1970();
    r->status.recording = r->published.recording = *rec;
    thread_event_init(&r->work);
    thread_event_init(&r->room);
    mutex_init(&r->lock);
    const int64_t capacity = MIN((int64_t)BUFFER_SECONDS * format->rate, BUFFER_SAMPLES / format->channels);
    if (ring_init(&r->ring, format->channels, capacity) && thread_start(&r->thread, record, r))
        return r;
    destroy(r);
    return NULL;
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
        ring_offer(&r->ring, (chunk){c.samples, frames});
        c = (chunk){c.samples + frames * r->format.channels, c.frames - frames};
        if (ring_room(&r->ring) == 0)
            thread_event_signal(&r->work);
        if (c.frames > 0)
            thread_event_wait(&r->room, 0.1);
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
    thread_event_signal(&r->work);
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
