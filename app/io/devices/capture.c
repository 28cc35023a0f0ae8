/* Captures from a sound device. PortAudio does not always report a lost device, so a loss is known by the
 * absence of audio. The time that follows becomes a gap, until the same device opens again. */
#include <assert.h>
#include <stdlib.h>

#include "capture_open.h"
#include "clock.h"
#include "device_monitor.h"
#include "loss_detector.h"

#define CHECK_S 0.1
#define SILENT_S 0.5   /* A device that delivers nothing for this long is lost. */
#define STARTING_S 3.0 /* Its first block may take this long. */
/* A new stream stutters while the server changes its block size or rate, so the input begins after this. */
#define WARM_UP_S 0.06
#define RETRY_S 0.5
#define GAP_STEP_S 0.015

typedef struct {
    source *source;
    capture_stream input;
    uint64_t card_key; /* This identifies the card that the stream first opened on. */
    device_list devices;

    sound_task reopening;
    sound_device relisted; /* `reopening` tries this device, if it has any channels. */
    bool has_started;      /* The last job has started the stream. */

    atomic_uint blocks;
    _Atomic int64_t warm_up_frames; /* This many frames are still to be left out. */
    atomic_bool is_muted;           /* What a lost stream still delivers has already been counted as a gap. */

    /* The ring and the detector have one writer at a time: the callback, or the input's thread while there is
     * no audio. */
    atomic_bool is_writing;
    ring *ring;
    loss_detector detector;
} capture;

static bool try_lock_ring(capture *c)
{
    return !atomic_exchange(&c->is_writing, true);
}

/* The callback holds the ring only while it copies a block. */
static void lock_ring(capture *c)
{
    while (!try_lock_ring(c))
        sleep_seconds(0.001);
}

static void unlock_ring(capture *c)
{
    c->is_writing = false;
}

static void write_gap(capture *c, int64_t frames)
{
    assert(c->is_writing && frames >= 0);
    ring_offer(c->ring, (chunk){.frames = frames});
}

static void write_block(capture *c, chunk block)
{
    source *s = c->source;
    const double now_s = seconds_since_boot();
    if (s->presence != DEVICE_PRESENT) {
        write_gap(c, loss_detector_skip_to(&c->detector, now_s - (double)block.frames / s->format.rate));
        s->presence = DEVICE_PRESENT;
        s->reconnects++;
    }
    const loss_verdict verdict = loss_detector_add_block(&c->detector, now_s, block.frames);
    const bool fits = ring_hold(c->ring, block);
    if (fits) {
        ring_release_held(c->ring, verdict.recent_frames);
        write_gap(c, verdict.lost_frames);
    } else {
        ring_release_held(c->ring, 0);
        write_gap(c, verdict.lost_frames + block.frames);
    }
    if (!verdict.holds)
        ring_release_held(c->ring, 0);
    c->blocks++;
}

/* This runs on a real-time thread, so it must not lock, allocate, log or do I/O. */
static int on_audio(const void *samples, void *output, unsigned long frames,
                    const PaStreamCallbackTimeInfo *time, PaStreamCallbackFlags flags, void *context)
{
    (void)output, (void)time, (void)flags;
    capture *c = context;
    if (!try_lock_ring(c))
        return paContinue;
    if (c->warm_up_frames > 0)
        c->warm_up_frames -= (int64_t)frames;
    else if (!c->is_muted && frames > 0)
        write_block(c, (chunk){.samples = samples, .frames = (int64_t)frames});
    unlock_ring(c);
    return paContinue;
}

static void start_job(void *context)
{
    capture *c = context;
    c->warm_up_frames = (int64_t)(WARM_UP_S * c->input.format.rate);
    c->is_muted = false;
    c->has_started = sound_stream_start(&c->input.stream);
}

static void close_job(void *context)
{
    sound_stream_close(&((capture *)context)->input.stream);
}

static void reopen_job(void *context)
{
    capture *c = context;
    sound_stream *stream = &c->input.stream;
    c->has_started = false;
    sound_stream_close(stream);
    /* Without a server or a card behind it, nothing tells which microphone "default" would be now. */
    const bool is_anonymous = device_name_means_default(stream->device.identity.name) && c->card_key == 0;
    if (stream->has_lost_jack)
        c->source->presence = DEVICE_LOST_WITH_JACK;
    else if (is_anonymous)
        c->source->presence = DEVICE_LOST_UNNAMED;
    if (c->source->presence != DEVICE_LOST || c->relisted.channels[SOUND_INPUT] == 0 || c->source->stopping)
        return;

    stream->device = c->relisted;
    if (sound_stream_open(stream, &c->input.format, on_audio, c) != SOUND_OK)
        return;
    /* ALSA opens a card by its number, which another card may have taken. */
    if (stream->card_key == c->card_key)
        start_job(c);
    else
        sound_stream_close(stream);
}

/* Returns the device as it is listed now, or one without channels if it is missing. */
static sound_device find_own_device(capture *c)
{
    device_monitor_update(&c->devices);
    const sound_device *device = device_list_find(&c->devices, SOUND_INPUT, &c->input.stream.device.identity);
    return device ? *device : (sound_device){0};
}

/* A server would convert such a device to the stream's format, and so invent channels or a band. */
static bool has_shrunk(const sound_device *now, const sound_device *before)
{
    return now->kind != DEVICE_DIRECT && now->channels[SOUND_INPUT] > 0 &&
           (now->channels[SOUND_INPUT] < before->channels[SOUND_INPUT] || now->rate < before->rate);
}

/* Takes over the device's identity as it is listed now. That loses its model once a second device of that
 * model is connected, which then cannot later be mistaken for this one. */
static void refresh_identity(capture *c)
{
    device_identity *own = &c->input.stream.device.identity;
    if (!device_monitor_update(&c->devices))
        return;
    const sound_device *listed = device_list_find(&c->devices, SOUND_INPUT, own);
    if (listed && device_has_same_id(&listed->identity, own))
        *own = listed->identity;
}

/* Returns when the device falls silent or the input stops. Silence is timed in checks and not by the clock,
 * so that a process which was stopped does not blame the device. */
static void wait_for_silence(capture *c)
{
    source *s = c->source;
    uint32_t seen = 0, silent_checks = 0;
    double limit_s = STARTING_S;
    while (!s->stopping && silent_checks * CHECK_S < limit_s) {
        thread_event_wait(&s->wake, CHECK_S);
        const uint32_t blocks = c->blocks;
        silent_checks++;
        if (blocks != seen) {
            seen = blocks;
            silent_checks = 0;
            limit_s = SILENT_S;
        }
        if (!c->reopening.pending)
            refresh_identity(c);
    }
}

/* Gives up the stream, and has the sound thread try the device again. */
static void retry(capture *c)
{
    lock_ring(c);
    c->is_muted = true;
    c->source->presence = DEVICE_LOST;
    ring_release_held(c->ring, 0);
    unlock_ring(c);
    if (c->reopening.pending)
        return;
    c->relisted = find_own_device(c);
    if (has_shrunk(&c->relisted, &c->input.stream.device))
        c->source->presence = DEVICE_LOST_CHANGED;
    if (c->input.stream.device.kind == DEVICE_DIRECT)
        device_monitor_request_probe();
    sound_thread_post(&c->reopening);
}

static void extend_gap(capture *c)
{
    lock_ring(c);
    if (c->source->presence != DEVICE_PRESENT) {
        write_gap(c, loss_detector_skip_to(&c->detector, seconds_since_boot()));
        ring_flush(c->ring);
    }
    unlock_ring(c);
}

/* No reopening may be pending, because that job writes `has_started`. */
static bool is_retry_due(const capture *c, double tried_s)
{
    const double wait_s = c->has_started ? STARTING_S : RETRY_S;
    return c->source->presence == DEVICE_LOST && seconds_now() - tried_s > wait_s;
}

static void await_return(capture *c)
{
    source *s = c->source;
    device_monitor_follow();
    retry(c);
    double tried_s = seconds_now();
    while (!s->stopping && s->presence != DEVICE_PRESENT) {
        if (c->reopening.pending) {
            tried_s = seconds_now();
        } else if (is_retry_due(c, tried_s)) {
            retry(c);
            tried_s = seconds_now();
        }
        extend_gap(c);
        thread_event_wait(&s->wake, GAP_STEP_S);
    }
}

static bool run_capture(source *s, ring *r)
{
    capture *c = s->state;
    c->ring = r;
    sound_thread_call(start_job, c);
    if (!c->has_started) {
        sound_stream_explain(&c->input.stream, SOUND_REFUSED, &s->error);
        return false;
    }
    while (!s->stopping) {
        wait_for_silence(c);
        if (!s->stopping)
            await_return(c);
    }
    return true;
}

/* Jobs run in order, so any reopening is over when this one has run. */
static void close_device(source *s)
{
    sound_thread_call(close_job, s->state);
    free(s->state);
}

bool open_device(source *s)
{
    static const source_ops ops = {.capture = run_capture, .close = close_device};
    capture *c = calloc(1, sizeof *c);
    if (!c)
        return NO_MEMORY(&s->error);
    c->source = s;
    c->input = (capture_stream){.source = s, .callback = on_audio, .context = c};
    c->reopening = (sound_task){.job = reopen_job, .context = c};
    if (!capture_open(&c->input)) {
        free(c);
        return false;
    }
    c->card_key = c->input.stream.card_key;
    c->detector = loss_detector_of(s->format.rate, capture_loss_tolerance(&c->input));
    s->state = c;
    s->ops = &ops;
    return true;
}
