#include "saver.h"

enum { READ_SAMPLES = 1 << 20 };

static bool begin(saver *s, const save_wish *w, tape *t)
{
    s->part = w->part;
    *s->news.error.text = '\0';
    if (t) {
        s->position = s->part.from = MAX(w->part.from, t->line.first);
        s->part.to = MIN(w->part.to, t->line.format.stream ? t->line.end : tape_limit(t));
    }
    if (!t || s->part.from >= s->part.to)
        return FAILED(&s->news.error, "that audio has left the history, so nothing was saved");
    input_format format = t->line.format;
    format.urgent = false;
    s->recorder =
        recorder_start(&(recording){w->name, .began = timeline_clock(&t->line, s->part.from)}, &format);
    if (s->recorder) {
        s->reader = reader_of(t, READ_SAMPLES / format.channels);
        s->reader.from_file = !format.stream && t->line.growing; /* which may never finish loading */
    }
    return s->recorder || NO_MEMORY(&s->news.error);
}

static void copy(saver *s)
{
    for (int64_t room = recorder_room(s->recorder); room > 0 && s->position < s->part.to;) {
        const chunk c = reader_take(&s->reader, s->position, MIN(room, s->part.to - s->position));
        if (c.frames == 0) {
            s->part.to = s->reader.ended ? s->position : s->part.to;
            break;
        }
        recorder_write(s->recorder, c);
        s->position += c.frames;
        room -= c.frames;
    }
    s->news.share =
        (double)(s->position - s->part.from) /
        (double)(MAX(MIN(s->part.to, timeline_end(&s->reader.tape->line)), s->position + 1) - s->part.from);
    if (s->position == s->part.to || *s->reader.error.text)
        recorder_stop(s->recorder);
}

progress saver_advance(saver *s, const save_wish *w, const shelf *tapes)
{
    if (!s->recorder && w->part.serial == s->news.serial)
        return 0;
    if (s->recorder || begin(s, w, shelf_find(tapes, w->part.tape))) {
        copy(s);
        if (!recorder_status_of(s->recorder).finished)
            return PROGRESS_CHANGED | PROGRESS_BUSY;
        const recorder_status status = recorder_close(s->recorder);
        s->news.seconds = status.seconds;
        s->news.error = status.error;
        if (*s->reader.error.text)
            error_set(&s->news.error, "%s is incomplete: %s", status.file, s->reader.error.text);
        s->recorder = NULL;
        reader_close(&s->reader);
    }
    s->news.serial = s->part.serial;
    return PROGRESS_CHANGED;
}
