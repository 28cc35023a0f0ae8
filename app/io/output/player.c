#include "player.h"

#include <assert.h>
#include <math.h>
#include <soxr.h>
#include <stdlib.h>

#include "clock.h"
#include "devices/device_monitor.h"
#include "devices/sound_stream.h"
#include "thread_event.h"

#define FADE_S 0.005
#define FEED_PERIOD_S 0.005
#define CLOSE_WAIT_S 0.35
#define LATENCY_S 0.1
#define SOURCE_AUDIO_S 2.0
#define STALLED_S 3.0 /* A device that takes nothing for this long is gone. */

/* PipeWire runs every program at the smallest block that any asks for, so playback asks for its usual one. */
enum { STEREO = 2, DEVICE_AUDIO_FRAMES = 1 << 16, BLOCK_FRAMES = 1024 };

struct player {
    device_identity device;
    double source_rate;
    input *signal;     /* If there is a test signal, it fills `source_audio`. */
    ring source_audio; /* This audio waits to be resampled. */
    ring device_audio; /* This audio is at the device's rate, and waits for the callback. */
    thread_event closed;
    atomic_uint references; /* The caller and the player's thread have one each. */
    atomic_bool ended;      /* The caller will write no more. */
    atomic_bool drained;    /* All of the audio has been resampled too. */
    atomic_bool stopping, finished;
    _Atomic double seconds;
    error_text error;

    sound_stream stream;
    uint32_t rate, channels;
    double latency_s;

    /* Only the callback writes these. */
    float gain;
    atomic_uint callbacks;
    _Atomic int64_t played,
        trailing_silence; /* These count the frames of audio, and of silence after its end. */
};

/* This runs on a real-time thread, so it must not lock, allocate, log or do I/O. */
static int fill_output(const void *unused, void *output, unsigned long frames,
                       const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *context)
{
    (void)unused, (void)time, (void)flags;
    player *p = context;
    const float step = 1 / (float)(FADE_S * p->rate);
    const bool stopping = p->stopping, drained = p->drained;
    /* The audio fades out wherever it runs out, whether it is over or only late. */
    int64_t left = DEVICE_AUDIO_FRAMES - ring_room(&p->device_audio);
    if (stopping)
        left = MIN(left, (int64_t)(p->gain / step));
    const int64_t given = MIN(left, (int64_t)frames);
    float *out = output;
    for (int64_t done = 0; done < given;) {
        chunk c = ring_peek(&p->device_audio);
        c.frames = MIN(c.frames, given - done);
        for (int64_t i = 0; i < c.frames; i++, done++) {
            p->gain = fminf(fminf(p->gain + step, 1), (float)(left - done - 1) * step);
            for (uint32_t channel = 0; channel < p->channels; channel++)
                *out++ = p->gain * CLAMP(c.samples[STEREO * i + channel], -1.0f, 1.0f);
        }
        ring_consume(&p->device_audio, c);
    }
    for (int64_t i = given * p->channels; i < (int64_t)frames * p->channels; i++)
        *out++ = 0;
    p->callbacks++;
    p->played += given;
    if (stopping || drained)
        p->trailing_silence += (int64_t)frames - given;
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
        result = sound_stream_open(&p->stream, &format, fill_output, p);
    }
    if (result != SOUND_OK) {
        sound_stream_explain(&p->stream, result, &p->error);
        return;
    }
    if (!sound_stream_start(&p->stream)) {
        sound_stream_explain(&p->stream, SOUND_REFUSED, &p->error);
        return;
    }
    p->latency_s = Pa_GetStreamInfo(p->stream.handle)->outputLatency;
}

static void close_stream(void *context)
{
    sound_stream_close(&((player *)context)->stream);
}

/* Resamples until the source has no more audio or the device's ring is full. */
static void resample(player *p, soxr_t resampler)
{
    for (size_t taken = 1, made = 0; !p->drained && taken + made > 0;) {
        /* The flag is read first, because whatever was written before it was set is then in the ring. */
        const bool ended = p->ended;
        const chunk c = ring_peek(&p->source_audio);
        const bool flushing = ended && c.frames == 0;
        int64_t room;
        float *space = ring_space(&p->device_audio, &room);
        if (room == 0)
            return;
        soxr_process(resampler, flushing ? NULL : c.samples, (size_t)c.frames, &taken, space, (size_t)room,
                     &made);
        ring_consume(&p->source_audio, (chunk){.samples = c.samples, .frames = (int64_t)taken});
        ring_publish(&p->device_audio, (int64_t)made);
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
        player_write(p, (chunk){.samples = stereo[0], .frames = c.frames});
        input_release(p->signal, c);
    }
}

/* The device's buffer has been played once it has taken twice its length in silence. */
static bool has_all_been_heard(const player *p)
{
    return (double)p->trailing_silence >= 2 * p->latency_s * p->rate + 1;
}

static double seconds_heard(const player *p)
{
    const double given_s = (double)(p->played + p->trailing_silence) / p->rate;
    return fmin(fmax(given_s - p->latency_s, 0), (double)p->played / p->rate);
}

static bool feed_device(player *p, soxr_t resampler)
{
    uint32_t seen_callbacks = 0;
    double last_callback_s = seconds_now();
    while (!has_all_been_heard(p)) {
        if (p->signal)
            generate(p);
        resample(p, resampler);
        p->seconds = seconds_heard(p);
        const uint32_t callbacks = p->callbacks;
        if (callbacks != seen_callbacks)
            last_callback_s = seconds_now();
        seen_callbacks = callbacks;
        if (seconds_now() - last_callback_s > STALLED_S)
            return FAILED(&p->error, "the output stopped taking sound; check it");
        sleep_seconds(FEED_PERIOD_S);
    }
    return true;
}

static bool open_and_play(player *p)
{
    if (!device_monitor_find(SOUND_OUTPUT, &p->device, NULL, &p->stream.device, NULL, &p->error))
        return false;
    if (!sound_thread_answers(&p->error))
        return false;
    sound_thread_call(open_stream, p);
    if (has_error(&p->error))
        return false;
    soxr_t resampler = soxr_create(p->source_rate, p->rate, STEREO, NULL, NULL, NULL, NULL);
    if (!resampler)
        return NO_MEMORY(&p->error);
    const bool ok = feed_device(p, resampler);
    soxr_delete(resampler);
    return ok;
}

static void destroy(player *p)
{
    input_close(p->signal);
    ring_free(&p->source_audio);
    ring_free(&p->device_audio);
    thread_event_destroy(&p->closed);
    free(p);
}

static void unref(player *p)
{
    const unsigned before = atomic_fetch_sub(&p->references, 1);
    assert(before > 0);
    if (before == 1)
        destroy(p);
}

static void *play(void *argument)
{
    player *p = argument;
    const bool ok = open_and_play(p);
    if (!ok) /* A failure is reported first, because closing a failed device can hang. */
        p->finished = true;
    sound_thread_call(close_stream, p);
    p->finished = true;
    thread_event_signal(&p->closed);
    unref(p);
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
    p->references = 2;
    thread_event_init(&p->closed);
    bool ok = ring_init(&p->source_audio, STEREO, (int64_t)(SOURCE_AUDIO_S * rate) + 1);
    if (ok)
        ok = ring_init(&p->device_audio, STEREO, DEVICE_AUDIO_FRAMES);
    if (ok)
        ok = thread_start_detached(play, p);
    if (!ok) {
        destroy(p);
        return NULL;
    }
    return p;
}

player *player_start(const char *device, double rate)
{
    return start(device, rate, NULL);
}

player *player_start_signal(const char *device, signal_spec signal)
{
    input *source = input_start(
        &(input_spec){.kind = INPUT_SIGNAL, .signal = signal, .rate = GENERATOR_RATE, .channels = 1});
    if (!source)
        return NULL;
    return start(device, GENERATOR_RATE, source);
}

int64_t player_room(const player *p)
{
    return ring_room(&p->source_audio);
}

void player_write(player *p, chunk stereo)
{
    ring_offer(&p->source_audio, stereo);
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
    player_status status = {.seconds = p->seconds, .finished = finished};
    if (finished)
        status.error = p->error;
    return status;
}

void player_close(player *p)
{
    if (!p)
        return;
    player_stop(p);
    if (!p->finished)
        thread_event_wait(&p->closed, CLOSE_WAIT_S);
    unref(p);
}
