#include "sound_stream.h"

#include <assert.h>
#include <pa_linux_alsa.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "alsa_cards.h"
#include "clock.h"
#include "device_probe.h"
#include "pulse_stream.h"

/* PipeWire 0.3.65 can leave a source silent if a stream opens on it within a cycle of the last one closing.
 */
#define BETWEEN_CAPTURES_S 0.1

static struct {
    double capture_closed_s;
    bool is_initialised;
    uint32_t open_streams;
    device_list devices; /* PortAudio's own indices are the places in this list. */
    atomic_bool has_jack;
    atomic_bool has_lost_jack; /* PortAudio can then neither be terminated nor use JACK again. */
} portaudio;

/* PortAudio's parameters point into this. */
typedef struct {
    PaStreamParameters parameters;
    PaAlsaStreamInfo alsa;
    char alsa_name[NAME_SIZE];
} stream_route;

static bool lists_jack(const device_list *list)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (device_is_on_jack(&list->at[i]))
            return true;
    return false;
}

/* An alias may lead to PipeWire through PipeWire's own ALSA plug-in. This keeps such a stream on its source.
 */
void sound_stream_prepare_environment(void)
{
    setenv("PIPEWIRE_PROPS", "{ node.dont-reconnect=true }", false);
}

const device_list *sound_stream_initialise(void)
{
    /* A busy card is reported at once, so that the caller can say so while it waits. */
    PaAlsa_SetRetriesBusy(0);
    portaudio.is_initialised = device_probe_initialise(&portaudio.devices);
    portaudio.has_jack = lists_jack(&portaudio.devices);
    return &portaudio.devices;
}

void sound_stream_note_devices(const device_list *list)
{
    if (portaudio.has_jack && !lists_jack(list))
        portaudio.has_lost_jack = true;
}

static void park_thread(int number)
{
    (void)number;
    for (;;)
        pause();
}

/* PortAudio aborts here if a JACK server has died unnoticed. An abort would lose the history, whereas a
 * thread that hangs does not. */
void sound_stream_terminate(void *unused)
{
    (void)unused;
    if (!portaudio.is_initialised || portaudio.open_streams > 0 || portaudio.has_lost_jack)
        return;
    void (*const before)(int) = signal(SIGABRT, park_thread);
    Pa_Terminate();
    signal(SIGABRT, before);
    portaudio.is_initialised = false;
}

static PaDeviceIndex portaudio_index(const sound_stream *stream)
{
    const device_list *known = &portaudio.devices;
    for (uint32_t i = 0; i < known->count; i++)
        if (known->at[i].channels[stream->direction] > 0 &&
            device_has_same_id(&known->at[i].identity, &stream->device.identity))
            return (PaDeviceIndex)i;
    return paNoDevice;
}

bool sound_stream_reach(sound_stream *stream, error_text *error)
{
    if (!device_is_on_jack(&stream->device))
        return true;
    stream->has_lost_jack = portaudio.has_lost_jack;
    if (stream->has_lost_jack)
        return FAILED(error, "PortAudio cannot connect to JACK a second time; restart Wavefall");
    if (portaudio_index(stream) != paNoDevice)
        return true;
    if (portaudio.open_streams > 0)
        return FAILED(error, "a new JACK client opens only while nothing else is open; %s",
                      stream->direction == SOUND_OUTPUT ? "stop listening, then try again"
                                                        : "silence Wavefall with Esc, then choose it again");
    sound_stream_terminate(NULL);
    sound_stream_initialise();
    return true;
}

/* PortAudio opens any ALSA device by name, also one that it has not listed. That is how a server's devices
 * are reached, and a card that was connected after the start. */
static bool find_alsa_name(const sound_stream *stream, uint32_t graph_rate, char name[NAME_SIZE])
{
    const sound_device *device = &stream->device;
    if (device->kind != DEVICE_DIRECT) {
        const char *defined = pulse_stream_define(device, stream->direction, graph_rate);
        if (!defined)
            return false;
        snprintf(name, NAME_SIZE, "%s", defined);
        return true;
    }
    if (strcmp(device->identity.host_api, HOST_API_ALSA) != 0)
        return false;
    const char *address = device_hardware_address(device->identity.name);
    if (address)
        snprintf(name, NAME_SIZE, "%.*s", (int)strcspn(address, ")"), address);
    else
        snprintf(name, NAME_SIZE, "%s", device->identity.name);
    return *name != '\0';
}

static bool find_route(const sound_stream *stream, const stream_format *format, stream_route *route)
{
    *route = (stream_route){.parameters = {.device = paNoDevice,
                                           .channelCount = (int)format->channels,
                                           .sampleFormat = paFloat32,
                                           .suggestedLatency = format->buffer_s}};
    if (!portaudio.is_initialised || (portaudio.has_lost_jack && device_is_on_jack(&stream->device)))
        return false;
    if (stream->device.kind == DEVICE_DIRECT) {
        route->parameters.device = portaudio_index(stream);
        if (stream->direction == SOUND_INPUT)
            pulse_stream_forget_capture();
    }
    if (route->parameters.device != paNoDevice)
        return true;
    PaAlsa_InitializeStreamInfo(&route->alsa);
    route->alsa.deviceString = route->alsa_name;
    route->parameters.device = paUseHostApiSpecificDeviceSpecification;
    route->parameters.hostApiSpecificStreamInfo = &route->alsa;
    return find_alsa_name(stream, format->graph_rate, route->alsa_name);
}

static const PaStreamParameters *parameters_for(const sound_stream *stream, const stream_route *route,
                                                sound_direction direction)
{
    return stream->direction == direction ? &route->parameters : NULL;
}

static sound_result result_of(PaError error)
{
    switch (error) {
    case paNoError:
        return SOUND_OK;
    case paDeviceUnavailable:
        return SOUND_BUSY;
    default:
        return SOUND_REFUSED;
    }
}

sound_result sound_stream_test(sound_stream *stream, const stream_format *format)
{
    stream_route route;
    if (!find_route(stream, format, &route))
        return SOUND_REFUSED;
    return result_of(Pa_IsFormatSupported(parameters_for(stream, &route, SOUND_INPUT),
                                          parameters_for(stream, &route, SOUND_OUTPUT), format->rate));
}

static uint64_t input_card_key(const sound_stream *stream)
{
    const device_identity *identity = &stream->device.identity;
    if (stream->direction != SOUND_INPUT || strcmp(identity->host_api, HOST_API_ALSA) != 0)
        return 0;
    const char *address = device_hardware_address(identity->name);
    int card = -1;
    if (address)
        card = (int)strtol(strchr(address, ':') + 1, NULL, 10);
    else
        PaAlsa_GetStreamInputCard(stream->handle, &card);
    return alsa_card_key(card);
}

sound_result sound_stream_open(sound_stream *stream, const stream_format *format, PaStreamCallback *callback,
                               void *context)
{
    assert(!stream->handle && format->block_frames > 0);
    stream_route route;
    if (!find_route(stream, format, &route))
        return SOUND_REFUSED;
    const double pause_s = portaudio.capture_closed_s + BETWEEN_CAPTURES_S - seconds_now();
    if (stream->direction == SOUND_INPUT && stream->device.kind != DEVICE_DIRECT && pause_s > 0)
        sleep_seconds(pause_s);
    /* PortAudio divides ALSA's buffer into this many periods, and rounds each up to whole blocks. */
    PaAlsa_SetNumPeriods((int)(format->buffer_s * format->rate / format->block_frames) + 2);
    /* JACK's server decides the block size, and dividing its blocks would only hide their timing. */
    const unsigned long block_frames =
        device_is_on_jack(&stream->device) ? paFramesPerBufferUnspecified : format->block_frames;
    const PaStreamFlags flags = stream->direction == SOUND_INPUT ? paClipOff | paDitherOff : paDitherOff;
    PaStream *handle;
    const PaError error = Pa_OpenStream(&handle, parameters_for(stream, &route, SOUND_INPUT),
                                        parameters_for(stream, &route, SOUND_OUTPUT), format->rate,
                                        block_frames, flags, callback, context);
    if (error != paNoError)
        return result_of(error);
    stream->handle = handle;
    stream->card_key = input_card_key(stream);
    portaudio.open_streams++;

    const bool must_be_pinned = stream->direction == SOUND_INPUT && stream->device.kind != DEVICE_DIRECT;
    if (must_be_pinned && !pulse_stream_is_pinned()) {
        sound_stream_close(stream);
        return SOUND_REFUSED;
    }
    return SOUND_OK;
}

bool sound_stream_start(sound_stream *stream)
{
    assert(stream->handle);
    if (Pa_StartStream(stream->handle) == paNoError)
        return true;
    sound_stream_close(stream);
    return false;
}

void sound_stream_close(sound_stream *stream)
{
    if (!stream->handle)
        return;
    /* A JACK stream that has stopped by itself has lost its server, and closing it would wait for ever. */
    stream->has_lost_jack = device_is_on_jack(&stream->device) && Pa_IsStreamStopped(stream->handle) != 1 &&
                            Pa_IsStreamActive(stream->handle) != 1;
    if (stream->has_lost_jack)
        portaudio.has_lost_jack = true;
    else
        Pa_CloseStream(stream->handle);
    stream->handle = NULL;
    if (stream->direction == SOUND_INPUT)
        portaudio.capture_closed_s = seconds_now();
    assert(portaudio.open_streams > 0);
    portaudio.open_streams--;
}

void sound_stream_explain(const sound_stream *stream, sound_result result, error_text *error)
{
    const char *name = stream->device.identity.name;
    if (result == SOUND_BUSY)
        error_set(error,
                  "\"%s\" is busy; close the program that uses it, or choose the desktop's entry for it",
                  name);
    else if (device_is_on_jack(&stream->device))
        error_set(error, "\"%s\" does not open; " RESTART_JACK, name);
    else if (stream->device.kind == DEVICE_DIRECT)
        error_set(error, "\"%s\" does not open; check that it is connected, or choose another", name);
    else
        error_set(error,
                  "\"%s\" does not open; check that it is connected, that the sound server answers, and that "
                  "ALSA's pulse plug-in is installed (libasound2-plugins)",
                  name);
}
