/* Capture from a sound device. PortAudio does not always report a lost one, so loss is known by the absence
 * of audio. Time then goes on as a gap, until the same device opens again. */
#include <stdio.h>
#include <stdlib.h>

#include "clock.h"
#include "negotiate.h"
#include "sound.h"
#include "source.h"

#define BLOCK_S 0.004
#define BUFFER_S 0.125
#define LOOK_S 0.1
#define SILENT_S 0.5   /* a device that delivers nothing for this long is lost */
#define STARTING_S 3.0 /* or this long, before its first block */
#define RETRY_S 0.5
#define GAP_STEP_S 0.015

typedef struct {
    source *source;
    ring *ring;
    sound_stream stream;
    sound_task retry;
    bool succeeded; /* the last job */
    atomic_uint blocks;
    atomic_bool muted; /* what a stream that was given up still delivers has been counted as lost */

    /* The ring has one writer at a time: the callback, or the input's thread while there is no audio. */
    atomic_bool writing;
    double written_s; /* when what is in the ring ends; zero before the first block */
    double asleep_s;  /* how long the machine had been suspended by the last block, which the usual clock
                         leaves out */
} capture;

/* Nothing says how much was lost, but the clock knows. */
static void write_gap(capture *c, double until_s)
{
    const uint32_t rate = c->source->format.rate;
    const int64_t frames = (int64_t)((until_s - c->written_s) * rate);
    if (frames > 0) {
        ring_offer(c->ring, (chunk){NULL, frames});
        c->written_s += (double)frames / rate;
    }
}

static void write_block(capture *c, chunk block, bool overflowed)
{
    source *s = c->source;
    const double now = seconds_now();
    const bool returned = atomic_exchange(&s->presence, DEVICE_PRESENT) != DEVICE_PRESENT;
    const double asleep_s = seconds_on(CLOCK_BOOTTIME) - now, slept_s = asleep_s - c->asleep_s;
    if (c->written_s > 0 && (returned || overflowed || slept_s > SILENT_S))
        write_gap(c, now + slept_s - (double)block.frames / s->format.rate);
    c->asleep_s = asleep_s;
    ring_offer(c->ring, block);
    c->written_s = now;
    s->reconnects += returned;
    c->blocks++;
}

/* Runs on a real-time thread: no lock, allocation, log or I/O. */
static int on_audio(const void *samples, void *output, unsigned long frames,
                    const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *context)
{
    (void)output, (void)time;
    capture *c = context;
    if (atomic_exchange(&c->writing, true))
        return paContinue;
    if (!c->muted)
        write_block(c, (chunk){samples, (int64_t)frames}, flags & paInputOverflow);
    c->writing = false;
    return paContinue;
}

static bool accepts(void *context, uint32_t rate, uint32_t channels)
{
    const PaStreamParameters wanted = sound_parameters(&((capture *)context)->stream, channels, BUFFER_S);
    return Pa_IsFormatSupported(&wanted, NULL, rate) == paFormatIsSupported;
}

static void choose_format(void *context)
{
    capture *c = context;
    source *s = c->source;
    c->succeeded = sound_choose(&c->stream, false, s->spec.device, s->spec.host_api, &s->trouble) &&
                   negotiate(&c->stream.device, &s->spec, accepts, c, &s->format, &s->trouble);
}

/* Another job may have restarted PortAudio since the last, which shifts the indices. */
static bool find_again(capture *c)
{
    const input_format *format = &c->source->format;
    return sound_choose(&c->stream, false, format->name, format->host_api, &(problem){0});
}

static void start_stream(void *context)
{
    capture *c = context;
    const input_format *format = &c->source->format;
    const bool found = find_again(c);
    const PaStreamParameters wanted = sound_parameters(&c->stream, format->channels, BUFFER_S);
    c->muted = false;
    c->succeeded = found && sound_open(&c->stream, &wanted, NULL, format->rate,
                                       (uint32_t)(BLOCK_S * format->rate), on_audio, c);
}

static void close_stream(void *context)
{
    sound_close(&((capture *)context)->stream);
}

/* ALSA opens a card by its number, which another may have taken: so its name is checked first. */
static void restart_stream(void *context)
{
    capture *c = context;
    source *s = c->source;
    c->succeeded = false;
    close_stream(c);
    if (c->stream.orphaned)
        s->presence = DEVICE_LOST_FOR_GOOD;
    else if ((!find_again(c) || accepts(c, s->format.rate, s->format.channels)) &&
             sound_is_present(&c->stream) && !s->stopping)
        start_stream(c);
}

/* Silence is timed in looks, not by the clock, so that a process that was stopped does not blame the device.
 */
static void watch(capture *c)
{
    source *s = c->source;
    for (uint32_t seen = 0, silent = 0; !s->stopping && silent * LOOK_S < (seen ? SILENT_S : STARTING_S);) {
        bell_wait(&s->wake, LOOK_S);
        silent = c->blocks == seen ? silent + 1 : 0;
        seen = c->blocks;
    }
}

/* The callback holds the ring only while it copies a block. */
static void take_ring(capture *c)
{
    while (atomic_exchange(&c->writing, true))
        sleep_seconds(0.001);
}

static void give_up(capture *c)
{
    take_ring(c);
    c->muted = true;
    c->source->presence = DEVICE_LOST;
    c->written_s = c->written_s > 0 ? c->written_s : seconds_now();
    c->writing = false;
    sound_post(&c->retry);
}

static void extend_gap(capture *c)
{
    take_ring(c);
    if (c->source->presence != DEVICE_PRESENT) {
        write_gap(c, seconds_now());
        ring_flush(c->ring);
    }
    c->writing = false;
}

static void await_return(capture *c)
{
    source *s = c->source;
    for (double tried_s = seconds_now(); !s->stopping && s->presence != DEVICE_PRESENT;) {
        if (c->retry.pending) {
            tried_s = seconds_now();
        } else if (s->presence == DEVICE_LOST &&
                   seconds_now() - tried_s > (c->succeeded ? STARTING_S : RETRY_S)) {
            give_up(c);
            tried_s = seconds_now();
        }
        extend_gap(c);
        bell_wait(&s->wake, GAP_STEP_S);
    }
}

static bool run_capture(source *s, ring *r)
{
    capture *c = s->state;
    c->ring = r;
    sound_call(start_stream, c);
    if (!c->succeeded)
        return FAILED(&s->trouble, "\"%s\" does not start; %s", s->format.name,
                      c->stream.orphaned ? RESTART_JACK : "check that it is connected and free");
    for (watch(c); !s->stopping; watch(c)) {
        give_up(c);
        await_return(c);
    }
    return true;
}

/* Jobs run in order, so any retry is over by then. */
static void close_device(source *s)
{
    sound_call(close_stream, s->state);
    free(s->state);
}

bool open_device(source *s)
{
    static const source_ops ops = {.capture = run_capture, .close = close_device};
    if (!s->spec.watched && !sound_answers(&s->trouble)) /* a window can wait */
        return false;
    capture *c = s->state = calloc(1, sizeof *c);
    if (!c)
        return NO_MEMORY(&s->trouble);
    s->ops = &ops;
    c->source = s;
    c->retry = (sound_task){restart_stream, .context = c};
    sound_call(choose_format, c);
    if (!c->succeeded)
        return false;
    snprintf(s->format.name, NAME_SIZE, "%s", c->stream.device.name);
    snprintf(s->format.host_api, NAME_SIZE, "%s", c->stream.device.host_api);
    s->format.stream = s->format.urgent = true;
    return true;
}
