#include "tape.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "clock.h"
#include "text.h"

/* A sound card's clock drifts from the computer's, and is set right after this much. */
#define CLOCK_SLACK_S 0.25

tape *tape_create(uint32_t serial, const input_spec *source, const input_format *format, int64_t capacity,
                  error_text *error)
{
    tape *t = calloc(1, sizeof *t);
    if (!t && !NO_MEMORY(error))
        return NULL;
    t->users = 1;
    t->source = *source;
    t->arrived = format->first;
    t->line =
        (timeline){serial, *format, .first = llround(source->from_s * format->rate), .capacity = capacity,
                   .expected_end = format->frames < 0 ? -1 : format->first + format->frames};
    envelope_begin(&t->envelope, format->first, format->frames < 0 ? capacity : format->frames,
                   format->stream);
    if (format->frames <= capacity && !audio_buffer_open(&t->store, format->channels, capacity, error)) {
        free(t);
        return NULL;
    }
    if (t->store.history)
        audio_buffer_restart(&t->store, format->first);
    if (format->stream)
        tape_mark(t, format);
    tape_advance(t, 0, true);
    return t;
}

tape *tape_use(tape *t)
{
    t->users++;
    return t;
}

void tape_release(tape *t)
{
    if (t && --t->users == 0) {
        audio_buffer_close(&t->store);
        free(t);
    }
}

void tape_mark(tape *t, const input_format *format)
{
    timeline *line = &t->line;
    const double seconds = (double)t->arrived / format->rate;
    mark begun = {.seconds = seconds,
                  .clock_s = seconds_since_1970() - seconds,
                  .source_key = input_source_key(format)};
    text_copy(begun.name.text, sizeof begun.name.text, format->name);
    if (line->mark_count == MAX_MARKS)
        memmove(line->marks, line->marks + 1, --line->mark_count * sizeof *line->marks);
    line->marks[line->mark_count++] = begun;
    line->format = *format;
    t->halted = false;
}

static outage *gap_at_end(tape *t)
{
    timeline *line = &t->line;
    outage *last = line->gap_count ? &line->gaps[line->gap_count - 1] : NULL;
    return last && llround(last->to_s * line->format.rate) == t->arrived ? last : NULL;
}

static bool admit_gap(tape *t, int64_t frames)
{
    timeline *line = &t->line;
    const double rate = line->format.rate;
    outage *g = gap_at_end(t);
    if (!g) {
        if (line->gap_count == MAX_GAPS)
            memmove(line->gaps, line->gaps + 1, --line->gap_count * sizeof *line->gaps);
        g = &line->gaps[line->gap_count++];
        *g = (outage){(double)t->arrived / rate, (double)t->arrived / rate, 0};
    }
    g->lost_s += (double)frames / rate;
    t->halted =
        line->format.stream && g->to_s - g->from_s >= fmin(LONG_GAP_S, (double)line->capacity / rate / 10);
    if (!t->halted)
        g->to_s = (double)(t->arrived + frames) / rate;
    return !t->halted;
}

bool tape_admit(tape *t, chunk c)
{
    const timeline *line = &t->line;
    if (!line->format.stream && t->arrived + c.frames - line->format.first > line->capacity)
        audio_buffer_close(&t->store);
    if (!c.samples)
        return admit_gap(t, c.frames);
    if (t->halted) /* the clock leaps */
        tape_mark(t, &line->format);
    return true;
}

void tape_advance(tape *t, int64_t frames, bool growing)
{
    timeline *line = &t->line;
    const double rate = line->format.rate;
    t->arrived += frames;
    line->growing = growing;
    if (line->format.stream) {
        line->first = wf_history_audio(t->store.history).first;
        line->end = t->arrived;
        mark *current = &line->marks[line->mark_count - 1];
        const double began = seconds_since_1970() - (double)line->end / rate;
        if (frames > 0 && fabs(began - current->clock_s) > CLOCK_SLACK_S)
            current->clock_s = began;
        return;
    }
    const int64_t last = tape_limit(t);
    line->end = MAX(MIN(t->arrived, last), line->first);
    line->expected_end = !growing                         ? line->end
                         : line->expected_end < line->end ? -1
                                                          : MIN(line->expected_end, last);
}

int64_t tape_limit(const tape *t)
{
    return t->source.to_s > 0 ? llround(t->source.to_s * t->line.format.rate) : INT64_MAX;
}

double tape_bytes(const tape *t)
{
    const wf_audio audio =
        t->store.history ? wf_history_audio(t->store.history) : (wf_audio){.end = t->paged};
    return (double)(audio.end - audio.first) * t->line.format.channels * sizeof(float);
}

void tape_overview(const tape *t, overview *o)
{
    const timeline *line = &t->line;
    const int64_t frames = timeline_end(line) - line->first;
    o->from_s = (double)line->first / line->format.rate;
    o->to_s = (double)timeline_end(line) / line->format.rate;
    for (int64_t i = 0; i < OVERVIEW_POINTS; i++)
        o->peaks[i] = envelope_peak(&t->envelope, line->first + frames * i / OVERVIEW_POINTS,
                                    line->first + frames * (i + 1) / OVERVIEW_POINTS + 1);
}

int64_t timeline_end(const timeline *line)
{
    return MAX(line->end, line->expected_end);
}

double timeline_clock(const timeline *line, int64_t frame)
{
    const double seconds = (double)frame / line->format.rate;
    return line->mark_count ? seconds + mark_at(line->marks, line->mark_count, seconds)->clock_s : 0;
}
