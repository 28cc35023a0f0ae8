#include "player.h"

#include <math.h>
#include <soxr.h>
#include <stdlib.h>

#include "clock.h"
#include "devices/device_monitor.h"
#include "devices/sound_stream.h"
#include "thread_event.h"

#define FADE_S 0.005
#define LATENCY_S 0.1
#define QUEUED_S 2.0
#define STALLED_S 3.0 /* a device that takes nothing for this long is gone */

/* PipeWire runs every program at the smallest block that any asks for, so playback asks for its usual one. */
enum { STEREO = 2, READY_FRAMES = 1 << 16, BLOCK_FRAMES = 1024 };

struct player {
    device_identity device;
    double source_rate;
    input *signal; /* what fills the queue, if no caller does */
    ring queued;   /* at the source's rate */
    ring ready;    /* at the device's */
    thread_event closed;
    atomic_uint owners;
    atomic_bool ended, drained, stopping, finished;
    _Atomic double seconds;
    error_text error;

    sound_stream stream;
    uint32_t rate, channels;
    double latency_s;

    /* Written by the callback. */
    float gain;
    atomic_uint demands;
    _Atomic int64_t played, rested; /* frames of audio, and of silence after it */
};

/* Runs on a real-time thread: no lock, allocation, log or I/O. */
static int on_demand(const void *unused, void *output, unsigned long frames,
                     const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *context)
{
    (void)unused, (void)time, (void)flags;
    player *p = context;
    const float step = 1 / (float)(FADE_S * p->rate);
    const bool stopping = p->stopping, drained = p->drained;
    /* Whether the audio runs out because it is over or because it is late, it fades. */
    const int64_t left =
        MIN(READY_FRAMES - ring_room(&p->ready), stopping ? (int64_t)(p->gain / step) : INT64_MAX);
    const int64_t given = MIN(left, (int64_t)frames);
    float *out = output;
    for (int64_t done = 0; done < given;) {
        chunk c = ring_peek(&p->ready);
        c.frames = MIN(c.frames, given - done);
        for (int64_t i = 0; i < c.frames; i++, done++) {
            p->gain = fminf(fminf(p->gain + step, 1), (float)(left - done - 1) * step);
            for (uint32_t channel = 0; channel < p->channels; channel++)
                *out++ = p->gain * CLAMP(c.samples[STEREO * i + channel], -1.0f, 1.0f);
        }
        ring_consume(&p->ready, c);
    }
    for (int64_t i = given * p->channels; i < (int64_t)frames * p->channels; i++)
        *out++ = 0;
    p->demands++;
    p->played += given;
    if (stopping || drained)
        p->rested += (int64_t)frames - given;
    return paContinue;
}

static void open_stream(void *context)
{
    player *p = context;
    const sound_device *device = &p->stream.device;
    if (!sound_stream_reach(&p->stream, &p->error))
        return;
    const uint32_t rates[] = {p->source_rate == 44100 ? 44100 : 48000, 48000, device->rate};
    p->channels = MIN(device->channels[SOUND_OUTPUT], STEREO);
    sound_result result = device->is_busy[SOUND_OUTPUT] ? SOUND_BUSY : SOUND_REFUSED;
    for (size_t i = 0; i < COUNT(rates) && result == SOUND_REFUSED; i++) {
        const stream_format format = {
            .rate = rates[i], .channels = p->channels, .block_frames = BLOCK_FRAMES, .buffer_s = LATENCY_S};
        p->rate = rates[i];
        result = sound_stream_open(&p->stream, &format, on_demand, p);
    }
    if (result == SOUND_OK && !sound_stream_start(&p->stream))
        result = SOUND_REFUSED;
    if (result == SOUND_OK)
        p->latency_s = Pa_GetStreamInfo(p->stream.handle)->outputLatency;
    else
        sound_stream_explain(&p->stream, result, &p->error);
}

static void close_stream(void *context)
{
    sound_stream_close(&((player *)context)->stream);
}

/* Moves audio from one ring to the other until it has to wait for either. */
static void resample(player *p, soxr_t resampler)
{
    for (size_t taken = 1, made = 0; !p->drained && taken + made > 0;) {
        const bool ended = p->ended; /* read first: whatever was written before it is then in the ring */
        const chunk c = ring_peek(&p->queued);
        const bool flushing = ended && c.frames == 0;
        int64_t room;
        float *space = ring_space(&p->ready, &room);
        if (room == 0)
            return;
        soxr_process(resampler, flushing ? NULL : c.samples, (size_t)c.frames, &taken, space, (size_t)room,
                     &made);
        ring_consume(&p->queued, (chunk){c.samples, (int64_t)taken});
        ring_publish(&p->ready, (int64_t)made);
        p->drained = flushing && made == 0;
    }
}

/* Both outputs get the same signal. */
static void generate(player *p)
{
    while (input_format_of(p->signal)) {
        const chunk c = input_take(p->signal, MIN(player_room(p), BLOCK_FRAMES));
        if (c.frames == 0)
            return;
        float stereo[BLOCK_FRAMES][STEREO];
        for (int64_t i = 0; i < c.frames; i++)
            stereo[i][0] = stereo[i][1] = c.samples[i];
        player_write(p, (chunk){stereo[0], c.frames});
        input_release(p->signal, c);
    }
}

static bool run(player *p, soxr_t resampler)
{
    uint32_t seen = 0;
    for (double moved_s = seconds_now(); (double)p->rested < 2 * p->latency_s * p->rate + 1;
         sleep_seconds(0.005)) {
        if (p->signal)
            generate(p);
        resample(p, resampler);
        p->seconds = fmin(fmax((double)(p->played + p->rested) / p->rate - p->latency_s, 0),
                          (double)p->played / p->rate);
        if (p->demands != seen)
            moved_s = seconds_now();
        seen = p->demands;
        if (seconds_now() - moved_s > STALLED_S)
            return FAILED(&p->error, "the output stopped taking sound; check it");
    }
    return true;
}

static void disown(player *p)
{
    if (--p->owners > 0)
        return;
    input_close(p->signal);
    ring_free(&p->queued);
    ring_free(&p->ready);
    thread_event_destroy(&p->closed);
    free(p);
}

static void *play(void *argument)
{
    player *p = argument;
    if (device_monitor_find(SOUND_OUTPUT, &p->device, NULL, &p->stream.device, NULL, &p->error) &&
        sound_thread_answers(&p->error))
        sound_thread_call(open_stream, p);
    soxr_t resampler =
        *p->error.text ? NULL : soxr_create(p->source_rate, p->rate, STEREO, NULL, NULL, NULL, NULL);
    const bool played = !*p->error.text && (resampler || NO_MEMORY(&p->error)) && run(p, resampler);
    soxr_delete(resampler);
    p->finished = !played; /* closing a device that has failed can hang */
    sound_thread_call(close_stream, p);
    p->finished = true;
    thread_event_signal(&p->closed);
    disown(p);
    return NULL;
}

static player *start(const char *device, double rate, input *signal)
{
    player *p = calloc(1, sizeof *p);
    if (!p) {
        input_close(signal);
        return NULL;
    }
    p->signal = signal;
    p->device = device_identity_of(device, "");
    p->stream.direction = SOUND_OUTPUT;
    p->source_rate = rate;
    p->owners = 2;
    thread_event_init(&p->closed);
    if (ring_init(&p->queued, STEREO, (int64_t)(QUEUED_S * rate) + 1) &&
        ring_init(&p->ready, STEREO, READY_FRAMES) && thread_start_detached(play, p)) {
        return p;
    }
    p->owners = 1;
    disown(p);
    return NULL;
}

player *player_start(const char *device, double rate)
{
    return start(device, rate, NULL);
}

player *player_start_signal(const char *device, signal_spec signal)
{
    input *source =
        input_start(&(input_spec){INPUT_SIGNAL, .signal = signal, .rate = GENERATOR_RATE, .channels = 1});
    return source ? start(device, GENERATOR_RATE, source) : NULL;
}

int64_t player_room(const player *p)
{
    return ring_room(&p->queued);
}

void player_write(player *p, chunk stereo)
{
    ring_offer(&p->queued, stereo);
}

void player_end(player *p)
{
    p->ended = true;
}

void player_stop(player *p)
{
    p->stopping = true;
}

player_status player_status_of(const player *p)
{
    const bool finished = p->finished;
    return (player_status){p->seconds, finished, finished ? p->error : (error_text){""}};
}

void player_close(player *p)
{
    if (!p)
        return;
    player_stop(p);
    thread_event_wait(&p->closed, p->finished ? 0 : 0.35);
    disown(p);
}
