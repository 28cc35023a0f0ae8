#include "capture_open.h"

#include <math.h>
#include <string.h>

#include "alsa_cards.h"
#include "capture_format.h"
#include "clock.h"
#include "device_monitor.h"
#include "interrupt.h"
#include "pipewire_rate.h"
#include "text.h"

/* PipeWire runs every program at the smallest block that any asks for, and grants PulseAudio's clients no
 * smaller one than this. */
#define SHORTEST_BLOCK_S (256.0 / 48000)
#define WATCHED_PULSE_BLOCK_S \
    0.003 /* PulseAudio itself grants this, which brings sound to a window sooner. */
#define BUFFER_S 0.125
#define BUSY_WAIT_S 8.0 /* A sound server lets go of an idle card after about 5 s. */
#define BUSY_RETRY_S 0.25
/* PulseAudio and ALSA deliver with this much jitter, and lose nothing smaller than a whole buffer. */
#define COARSE_TOLERANCE_S 0.04

typedef struct {
    capture_stream *capture;
    sound_result result;
} open_attempt;

static stream_format stream_format_of(uint32_t rate, uint32_t channels)
{
    stream_format format = {.rate = rate, .channels = channels, .block_frames = 16, .buffer_s = BUFFER_S};
    while (format.block_frames < SHORTEST_BLOCK_S * rate - 0.5)
        format.block_frames *= 2;
    return format;
}

static sound_result test_format(void *stream, uint32_t rate, uint32_t channels)
{
    const stream_format format = stream_format_of(rate, channels);
    return sound_stream_test(stream, &format);
}

static void open_job(void *context)
{
    open_attempt *attempt = context;
    capture_stream *capture = attempt->capture;
    source *s = capture->source;
    attempt->result = SOUND_REFUSED;
    if (!sound_stream_reach(&capture->stream, &s->error))
        return;
    if (capture->stream.device.kind == DEVICE_DIRECT) {
        attempt->result = capture_format_by_trial(&capture->stream.device, &s->spec, test_format,
                                                  &capture->stream, &s->format, &s->error);
        if (attempt->result != SOUND_OK)
            return;
    }
    capture->format = stream_format_of(s->format.rate, s->format.channels);
    const bool is_on_pulseaudio = capture->stream.device.kind != DEVICE_DIRECT && s->format.graph_rate == 0;
    if (is_on_pulseaudio && s->spec.watched)
        capture->format.block_frames = (uint32_t)ceil(WATCHED_PULSE_BLOCK_S * s->format.rate);
    if (s->format.forces_graph_rate)
        capture->format.graph_rate = s->format.graph_rate;
    attempt->result =
        sound_stream_open(&capture->stream, &capture->format, capture->callback, capture->context);
    if (attempt->result == SOUND_REFUSED)
        sound_stream_explain(&capture->stream, attempt->result, &s->error);
}

/* An alias is not listed while its card is busy. */
static void check_alias_job(void *context)
{
    open_attempt *attempt = context;
    const bool busy = alsa_alias_is_busy(attempt->capture->source->spec.device.name, SOUND_INPUT);
    attempt->result = busy ? SOUND_BUSY : SOUND_REFUSED;
}

static sound_result try_to_open(capture_stream *capture)
{
    source *s = capture->source;
    sound_device *device = &capture->stream.device;
    open_attempt attempt = {.capture = capture};
    sound_server_info server;
    /* A window can wait for a stuck server, since its user can choose another input. */
    const atomic_bool *cancelled = s->spec.watched ? &s->stopping : NULL;
    *s->error.text = '\0';
    s->format = (input_format){.frames = -1, .stream = true, .urgent = true};
    if (!device_monitor_find(SOUND_INPUT, &s->spec.device, cancelled, device, &server, &s->error)) {
        device->identity = s->spec.device;
        if (!*s->spec.device.name || strcmp(s->error.text, SOUND_IS_STUCK) == 0)
            return SOUND_REFUSED;
        sound_thread_call(check_alias_job, &attempt);
        return attempt.result;
    }
    if (!s->spec.watched) {
        if (!sound_thread_answers(&s->error))
            return SOUND_REFUSED;
    }
    if (device->kind != DEVICE_DIRECT) {
        const uint32_t fixed_rate = server.is_pipewire ? pipewire_fixed_rate() : 0;
        if (!capture_format_on_server(device, &server, fixed_rate, &s->spec, &s->format, &s->error))
            return SOUND_REFUSED;
    }
    sound_thread_call(open_job, &attempt);
    return attempt.result;
}

bool capture_open(capture_stream *capture)
{
    source *s = capture->source;
    const double deadline = seconds_now() + BUSY_WAIT_S;
    sound_result result = try_to_open(capture);
    while (result == SOUND_BUSY && seconds_now() < deadline && !s->stopping && !interrupted()) {
        s->is_waiting_for_card = true;
        thread_event_wait(&s->wake, BUSY_RETRY_S);
        result = try_to_open(capture);
    }
    if (result == SOUND_BUSY)
        sound_stream_explain(&capture->stream, result, &s->error);
    if (result != SOUND_OK)
        return false;

    const sound_device *device = &capture->stream.device;
    s->format.device = device->identity;
    s->format.is_monitor = device->kind == DEVICE_MONITOR;
    text_copy(s->format.name, sizeof s->format.name, device->identity.name);
    return true;
}

/* PipeWire and JACK drop single blocks when the machine is busy. Those can be seen where the graph's blocks
 * arrive as they are. After a conversion, up to two blocks wait to be completed. */
double capture_loss_tolerance(const capture_stream *capture)
{
    const double block_s = (double)capture->format.block_frames / capture->format.rate;
    const uint32_t graph_rate = capture->source->format.graph_rate;
    if (graph_rate == capture->format.rate || device_is_on_jack(&capture->stream.device))
        return 0.8 * block_s;
    if (graph_rate > 0)
        return 2.5 * block_s;
    return COARSE_TOLERANCE_S;
}
